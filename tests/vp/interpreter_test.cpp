// The reference interpreter against answers worked out from the specification.
#include <gmock/gmock.h>

#include "tests/vp/support.hpp"
#include "translator/arithmetic.hpp"

namespace weft::vp::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(Interpreter, EdgeCasesFollowRiscV) {
  struct Case {
    Op op;
    std::uint64_t a, b, result;
  };
  constexpr std::uint64_t kAll = ~0ULL;
  constexpr std::uint64_t kLeast = 1ULL << 63U;
  constexpr Case kCases[] = {
      {Op::kDiv, 7, 0, 0xffffffff},
      {Op::kDivu, 7, 0, 0xffffffff},
      {Op::kRem, 7, 0, 7},
      {Op::kDiv, 0x80000000, 0xffffffff, 0x80000000},
      {Op::kRem, 0x80000000, 0xffffffff, 0},
      {Op::kDiv, 0xfffffff9, 2, 0xfffffffd},
      {Op::kRem, 0xfffffff9, 2, 0xffffffff},
      {Op::kDivL, kLeast, kAll, kLeast},
      {Op::kDivL, kAll, 0, kAll},
      {Op::kShl, 1, 33, 2},
      {Op::kAsrL, kLeast, 127, kAll},
      {Op::kMulhsu, 0xffffffff, 0xffffffff, 0xffffffff},
      {Op::kAddF, 0x7f800000, 0xff800000, 0x7fc00000},  // Infinities that cancel.
      {Op::kMulF, 0xffc12345, 0x3f800000, 0x7fc00000},  // A NaN loses its sign and payload.
      {Op::kAddF, 0x4b800000, 0x3f800000, 0x4b800000},  // A tie goes to even.
      {Op::kMulF, 0x00800000, 0x3f000000, 0x00400000},  // Subnormals are kept.
      {Op::kSqrtD, 0, 0xbff0000000000000, 0x7ff8000000000000},
      {Op::kMinF, 0, 0x80000000, 0x80000000},
      {Op::kMaxF, 0x7fc00000, 0xbf800000, 0xbf800000},
      {Op::kSleF, 0x7fc00000, 0x7fc00000, 0},
      {Op::kCvtFI, 0, 0xffc00000, 0x7fffffff},
      {Op::kCvtFI, 0, 0xff800000, 0x80000000},
      {Op::kCvtFI, 0, 0xbff00000, 0xffffffff},  // -1.875 goes toward zero.
      {Op::kCvtFU, 0, 0xbf800000, 0},
      {Op::kCvtDUl, 0, 0x43f0000000000000, kAll},
  };
  for (const auto& [op, a, b, result] : kCases) {
    const std::uint64_t mask = (row_of(op).pairs & kPairD) != 0 ? kAll : 0xffffffff;
    EXPECT_EQ(evaluate(op, a, b) & mask, result)
        << describe(op)->name << std::hex << ' ' << a << ' ' << b;
  }
}

TEST(Interpreter, SaysWhichRuleWasBroken) {
  const std::pair<const char*, const char*> cases[] = {
      {"cpy.h [sp-3],r0\n ret", "misaligned"},
      {"cpy [sp],r0\n ret", "out of range"},
      {"lea 'text',r0\n cpy.b 0,[r0]\n ret", "store goes to a literal"},
      {"here: lea here,r0\n add 1,r0\n jmp r0", "neither a label"},
      {"again: call again\n ret", "overflowed"},
      {"loop\n endloop", "too many steps"},
      {"qjmp ABSENT", "no tool named ABSENT"},
  };
  for (const auto& test : cases) {
    EXPECT_THAT([&] { interpret(assemble_tool(test.first)); },
                ThrowsMessage<Fault>(HasSubstr(test.second)));
  }
}

TEST(Interpreter, RunsToolsThatCallEachOther) {
  const Bytes file = assemble_text(R"(
    tool 'MAIN'
      cpy 9,r0
      qjmp EVEN
    toolend
    tool 'EVEN'
      cpy 1,r1
      if r0<>0
        sub 1,r0
        qcall ODD
      endif
      ret
    toolend
    tool 'ODD'
      cpy 2,r1
      if r0<>0
        sub 1,r0
        qcall EVEN
      endif
      ret
    toolend)");
  EXPECT_EQ(interpret(file).registers[1], 2U);
}

}  // namespace
}  // namespace weft::vp::testing
