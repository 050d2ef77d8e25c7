// The translator suite: the mix as VPcode under the kernel, against the same sources run natively.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <weft/spec/tile.hpp>

#include "bench/suites/workload.hpp"
#include "host/files.hpp"
#include "sim/simulation.hpp"
#include "translator/listing.hpp"
#include "translator/rv32.hpp"

namespace weft::bench {
namespace {

namespace fs = std::filesystem;

// Stands for the name of any code that is not in the image.
constexpr const char* kTranslated = "translated code";

struct Profile {
  double cycles = 0;                   // From the first instruction of the round to its last.
  double translator_instructions = 0;  // Checksums, verification and binding included.
};

// `round` names the function that the round starts and ends in.
Profile profile(const Setup& setup, const host::Image& image, const host::Environment& environment,
                const std::string& round) {
  constexpr host::Cycles kCycleLimit = 10'000'000;
  host::StringConsole console;
  sim::Simulation simulation{setup.machine, {setup.data_folder}, image, environment, console};
  std::map<std::uint32_t, std::string> functions;
  const std::size_t image_end = image.contents().address + 4 * image.contents().words.size();
  std::optional<host::Cycles> start;
  Profile result;
  simulation.engine.observe([&](host::Cycles cycle, unsigned tile, const sim::Slot& slot) {
    if (!slot.retires || tile != 0 || slot.pc < spec::kMemoryBase) return;
    const auto [place, is_new] = functions.try_emplace(slot.pc);
    if (is_new)
      place->second = slot.pc >= image_end ? kTranslated : image.symbols().function_at(slot.pc);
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

double instruction_count(const std::string& file) {
  return std::ranges::count_if(vp::decode_tool(*vp::first_node(file.data())).code,
                               [](const vp::Instruction& in) { return in.op != vp::Op::kLabel; });
}

double translated_bytes(const std::string& file) {
  std::vector<std::uint8_t> memory(vp::rv32::kMaxImage);
  vp::Tool tool{};
  vp::rv32::Image image{};
  if (vp::open_tool(*vp::first_node(file.data()), tool) != vp::Status::kOk ||
      vp::rv32::translate(tool, {memory.data(), vp::rv32::kMaxImage, 0, 0}, image) !=
          vp::Status::kOk) {
    throw std::runtime_error{"the host cannot translate what a tile has run"};
  }
  return image.size;
}

}  // namespace

Metrics measure_translator(const Setup& setup) {
  const fs::path folder = setup.data_folder / "bench/translator";
  const host::Image kernel{"the kernel", host::read_file(setup.data_folder / "kernel/kernel.elf")};
  const std::string driver = host::read_file(folder / "driver.vp");
  std::map<std::string, std::vector<double>> figures;
  for (const fs::path& source :
       std::set<fs::path>{fs::directory_iterator{setup.data_folder / "bench/mix"}, {}}) {
    if (source.extension() != ".c") continue;
    const std::string name = source.stem();
    const std::string lifted = host::read_file(folder / (name + ".vp"));
    host::Environment environment;
    environment.vp_files = {{"", driver}, {"DRIVER", driver}, {"MIX", lifted}};
    const Profile translated = profile(setup, kernel, environment, kTranslated);
    const Profile native = profile(
        setup, {name, setup.compile({"-O2", folder / "native.c", source})}, {}, "mix_round");

    const double native_bytes = fs::file_size(folder / (name + ".bin"));
    figures["cost"].push_back(translated.translator_instructions /
                              (instruction_count(lifted) + instruction_count(driver)));
    figures["tile_slowdown"].push_back(translated.cycles / native.cycles);
    figures["code_size"].push_back(lifted.size() / native_bytes);
    figures["native_size"].push_back(translated_bytes(lifted) / native_bytes);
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
