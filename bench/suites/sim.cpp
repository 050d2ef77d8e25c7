// The `sim` suite: how fast the engine runs on this host.
#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

#include "bench/suites/suites.hpp"
#include "bench/suites/workload.hpp"
#include "host/files.hpp"
#include "host/process.hpp"

namespace weft::bench {
namespace {

constexpr unsigned kRoundsOnEveryTile = 1;
constexpr unsigned kRoundsOnOneTile = 8;

// The median of several runs of the whole command, by the wall clock.
double hello_seconds(const Setup& setup) {
  const host::TemporaryFolder folder;
  const std::filesystem::path source = folder.path() / "hello.c";
  const std::filesystem::path log = folder.path() / "output";
  host::write_file(source, "#include <stdio.h>\nint main(void) { printf(\"hello %d\\n\", 42); }\n");
  std::array<double, 5> seconds{};
  for (double& elapsed : seconds) {
    const auto start = std::chrono::steady_clock::now();
    const bool succeeded = host::run_process({setup.command, "run", source}, log);
    elapsed = std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
    if (const std::string output = host::read_file(log); !succeeded || output != "hello 42\n") {
      throw std::runtime_error{"hello.c printed:\n" + output};
    }
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

}  // namespace

Metrics measure_sim(const Setup& setup) {
  const unsigned tiles = setup.machine.tiles();
  const unsigned threads = setup.machine.tile.threads;
  std::vector<double> rates;
  std::vector<double> gains;
  for (const Workload& workload : compile_mix(setup)) {
    const BusySpell all = run_busy_spell(workload, {tiles, kRoundsOnEveryTile}, tiles * threads);
    const BusySpell one = run_busy_spell(workload, {1, kRoundsOnOneTile}, threads);
    rates.push_back(all.instructions / all.host_seconds);
    gains.push_back((one.cycles / one.host_seconds) / (all.cycles / all.host_seconds));
  }
  const double rate = geometric_mean(rates);
  Metrics metrics{{"sim.rtl_rate", rate, "instructions/second"}};
  if (setup.peer_rate > 0) {
    metrics.push_back({"sim.peer_rate", setup.peer_rate, "instructions/second"});
    metrics.push_back({"sim.rtl_vs_peer", rate / setup.peer_rate, "ratio"});
  }
  metrics.push_back({"sim.idle_gain", geometric_mean(gains), "ratio"});
  metrics.push_back({"sim.hello_seconds", hello_seconds(setup), "seconds"});
  return metrics;
}

}  // namespace weft::bench
