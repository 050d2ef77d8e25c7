// Reads the scenarios in the images built from programs/, and starts them on a bench.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "tests/tile/bench.hpp"

namespace weft::test {

struct Scenario {
  std::string program;
  std::string name;
  std::uint32_t row = 0;  // Its address in the image.
  unsigned roles = 0;
};

inline host::Image read_image(const std::string& path) {
  return {path, host::read_file(path, 1 << 22)};
}

inline host::Image read_program(const std::string& program) {
  return read_image(PROGRAM_FOLDER "/scenarios_" + program + ".elf");
}

inline std::vector<Scenario> scenarios_in(const std::string& program) {
  constexpr std::uint32_t kRowBytes = 12;
  const host::Segment memory = read_program(program).contents();
  const auto at = [&](std::uint32_t address) {
    return memory.words[(address - memory.address) / 4];
  };
  std::vector<Scenario> scenarios;
  for (std::uint32_t row = memory.words[0]; row < memory.words[1]; row += kRowBytes) {
    const char* name =
        reinterpret_cast<const char*>(memory.words.data()) + at(row) - memory.address;
    scenarios.push_back({program, name, row, at(row + 4)});
  }
  return scenarios;
}

inline Scenario observed(const std::string& name) {
  const std::vector<Scenario> scenarios = scenarios_in("observed");
  return scenarios.at(std::ranges::find(scenarios, name, &Scenario::name) - scenarios.begin());
}

// The scenario starts a few thousand cycles before the time wraps.
inline void start(Bench& bench, unsigned tiles, const Scenario& scenario, std::uint32_t seed) {
  constexpr unsigned kA0 = 10;
  constexpr std::uint32_t kStartTime = -4000;
  const host::Image image = read_program(scenario.program);
  bench.load(image);
  for (unsigned tile = 0; tile < tiles; ++tile) {
    bench.control(tile).put(0, kA0, scenario.row);
    bench.control(tile).put(0, kA0 + 1, seed);
    bench.control(tile).put(0, kA0 + 2, kStartTime);
    bench.control(tile).settle();
  }
  bench.network().set_time(kStartTime - 1500);
  for (unsigned tile = 0; tile < tiles; ++tile) bench.control(tile).start(0, image.entry());
}

}  // namespace weft::test
