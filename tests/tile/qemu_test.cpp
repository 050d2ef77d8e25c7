// Runs eight random programs at once, and compares each instruction's effect with qemu's.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <fstream>

#include "tests/tile/scenarios.hpp"

namespace weft::test {
namespace {

constexpr unsigned kThreads = 8;
constexpr unsigned kEndRegister = 30;

struct State {
  std::uint32_t pc = 0;
  std::array<std::uint32_t, 32> registers{};
};

// The log is names and values in turn: `pc 00010000`, `x0/zero 00000000`, and so on.
std::vector<State> read_qemu_log(const std::string& path) {
  std::vector<State> states;
  std::ifstream log{path};
  for (std::string name; log >> name;) {
    if (name == "pc") log >> std::hex >> states.emplace_back().pc;
    if (name[0] == 'x') log >> std::hex >> states.back().registers.at(std::stoi(name.substr(1)));
  }
  return states;
}

class RandomPrograms : public testing::TestWithParam<int> {};

TEST_P(RandomPrograms, MatchQemuInstructionByInstruction) {
  const std::string stem = fmt::format(PROGRAM_FOLDER "/random{}", GetParam());
  const host::Image image = read_image(stem + ".elf");
  const std::vector<State> expected = read_qemu_log(stem + ".log");
  const std::vector<std::uint32_t>& entries = image.contents().words;

  for (const Configuration configuration : kConfigurations) {
    Bench bench{configuration, 1, GetParam()};
    bench.load(image);
    for (unsigned thread = 0; thread < kThreads; ++thread) {
      bench.control().put(thread, kEndRegister, entries[kThreads]);
    }
    for (unsigned thread = 0; thread < kThreads; ++thread) {
      bench.control().start(thread, entries[thread]);
    }
    ASSERT_TRUE(bench.run());

    for (unsigned thread = 0; thread < kThreads; ++thread) {
      auto state = std::ranges::find(expected, entries[thread], &State::pc);
      ASSERT_NE(state, expected.end());
      auto registers = state->registers;
      for (const Slot& slot : bench.network().slots(0)) {
        if (slot.thread != thread || !slot.retires) continue;
        ASSERT_EQ(slot.pc, state->pc) << name(configuration);
        if (slot.rd != 0) registers.at(slot.rd) = slot.value;
        ASSERT_EQ(registers, (++state)->registers)
            << fmt::format("{}: {:08x} at {:#x}", name(configuration), slot.instruction, slot.pc);
      }
      EXPECT_EQ(state->pc, registers[kEndRegister]) << "thread " << thread << " stopped early";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Core, RandomPrograms, testing::Range(1, RANDOM_PROGRAMS + 1));

}  // namespace
}  // namespace weft::test
