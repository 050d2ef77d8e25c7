// Each routine tool, interpreted, against the host arithmetic that defines its instruction.
#include <gtest/gtest.h>

#include "tests/vp/support.hpp"
#include "translator/arithmetic.hpp"

namespace weft::vp::testing {
namespace {

constexpr unsigned kCases = 10'000;

// --gtest_repeat goes on to further values.
TEST(Routines, MatchTheHostBitForBit) {
  static std::mt19937 random{1};
  for (unsigned opcode = kFirstRoutine; opcode < kOpcodeCount; ++opcode) {
    const Opcode& row = kOpcodes[opcode];
    Interpreter process{routine_tool(routine_name(row.op)), {}};
    for (unsigned i = 0; i < kCases; ++i) {
      const std::uint64_t a = awkward_value(random, (row.pairs & kPairA) != 0);
      std::uint64_t b = awkward_value(random, (row.pairs & kPairB) != 0);
      // Close operands cancel, and tie.
      if (i % 8 == 0 && row.form == Form::kRrr && row.pairs != (kPairD | kPairA))
        b = a ^ random() % 4;

      unsigned next = 0;
      const auto pass = [&](std::uint64_t value, unsigned pair) {
        process.registers[next++] = value;
        if ((row.pairs & pair) != 0) process.registers[next++] = value >> 32U;
      };
      if (row.form == Form::kRrr) pass(a, kPairA);
      pass(b, kPairB);
      process.call(10'000);

      const std::uint64_t mask = (row.pairs & kPairD) != 0 ? ~0ULL : 0xffffffff;
      const std::uint64_t result = process.registers[0] | std::uint64_t{process.registers[1]}
                                                              << 32U;
      ASSERT_EQ(result & mask, evaluate(row.op, a, b) & mask)
          << describe(row.op)->name << std::hex << ' ' << a << ' ' << b;
    }
  }
}

}  // namespace
}  // namespace weft::vp::testing
