// The translator suite: the mix as VPcode under the kernel, against the same sources run natively.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <weft/spec/tile.hpp>

#include "bench/suites/workload.hpp"
#include "compiler/assembler.hpp"
#include "compiler/native.hpp"
#include "host/files.hpp"
#include "sim/simulation.hpp"
#include "translator/listing.hpp"

namespace weft::bench {
namespace {

namespace fs = std::filesystem;

struct Profile {
  double cycles = 0;                   // From the first instruction of the round to its last.
  double translator_instructions = 0;  // Checksums, verification and binding included.
};

// `round` names the function that the round starts and ends in; translated code has no name.
Profile profile(const Setup& setup, const host::Image& image, const host::Environment& environment,
                const std::string& round) {
  constexpr host::Cycles kCycleLimit = 10'000'000;
  host::StringConsole console;
  sim::Simulation simulation{setup.machine, {setup.data_folder}, image, environment, console};
  std::map<std::uint32_t, std::string> functions;
  std::optional<host::Cycles> start;
  Profile result;
  simulation.engine.observe([&](host::Cycles cycle, unsigned tile, const sim::Slot& slot) {
    if (!slot.retires || tile != 0 || slot.pc < spec::kMemoryBase) return;
    const auto [place, is_new] = functions.try_emplace(slot.pc);
    if (is_new) place->second = image.symbols().function_at(slot.pc);
    if (place->second.starts_with("weft::vp::")) ++result.translator_instructions;
    if (place->second != round) return;
    start = start.value_or(cycle);
    result.cycles = cycle - *start;
  });
  const host::Verdict verdict = simulation.session.explain(simulation.session.run(kCycleLimit));
  if (verdict.status != 0 || result.cycles == 0) {
    throw std::runtime_error{
        fmt::format("a round failed with status {}\n{}", verdict.status, verdict.message)};
  }
  return result;
}

double instruction_count(const vp::Bytes& file) {
  return std::ranges::count_if(vp::decode_tool(*vp::first_node(file.data())).code,
                               [](const vp::Instruction& in) { return in.op != vp::Op::kLabel; });
}

}  // namespace

Metrics measure_translator(const Setup& setup) {
  const fs::path folder = setup.data_folder / "bench/translator";
  const host::Image kernel{"the kernel", host::read_file(setup.data_folder / "kernel/kernel.elf")};
  const vp::Bytes driver =
      vp::assemble_file(folder / "driver.asm", {{setup.data_folder / "include"}});
  std::map<std::string, std::vector<double>> figures;
  for (const fs::path& source :
       std::set<fs::path>{fs::directory_iterator{setup.data_folder / "bench/mix"}, {}}) {
    if (source.extension() != ".c") continue;
    const std::string name = source.stem();
    const vp::Bytes lifted = vp::read_vp_file(folder / (name + ".vp"));
    host::Environment environment;
    environment.vp_files[""].assign(driver.begin(), driver.end());
    environment.vp_files["DRIVER"] = environment.vp_files[""];
    environment.vp_files["MIX"].assign(lifted.begin(), lifted.end());
    const Profile translated = profile(setup, kernel, environment, "");
    const Profile native = profile(
        setup, {name, setup.compile({"-O2", folder / "native.c", source})}, {}, "mix_round");

    const double native_bytes = fs::file_size(folder / (name + ".bin"));
    const auto image =
        vp::translate_tool(*vp::first_node(lifted.data()), spec::kMemoryBase, 0, name);
    figures["cost"].push_back(translated.translator_instructions /
                              (instruction_count(lifted) + instruction_count(driver)));
    figures["tile_slowdown"].push_back(translated.cycles / native.cycles);
    figures["code_size"].push_back(lifted.size() / native_bytes);
    figures["native_size"].push_back(image.memory.size() / native_bytes);
  }

  Metrics metrics{
      {"translator.bytes", static_cast<double>(fs::file_size(folder / "translator.bin")), "bytes"}};
  for (const auto& [name, values] : figures) {
    metrics.push_back(
        {"translator." + name, geometric_mean(values), name == "cost" ? "instructions" : "ratio"});
  }
  return metrics;
}

}  // namespace weft::bench
