// The translator, running under the kernel on an RTL tile, against the reference interpreter.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "tests/vp/random_tool.hpp"
#include "tests/vp/support.hpp"

namespace weft::vp::testing {
namespace {

using ::testing::HasSubstr;

constexpr unsigned kSeeds = 8;

// --gtest_repeat goes on to further seeds.
TEST(Tile, AgreesWithTheInterpreterOnRandomPrograms) {
  static unsigned seed = 0;
  for (const unsigned end = seed + kSeeds; seed < end; ++seed) {
    const Bytes file = random_program(seed);
    const std::string expected = interpret(file).output;
    const test::Result tile = run_on_tile(file);
    ASSERT_EQ(tile.status, 0) << "seed " << seed << ": " << tile.errors;
    ASSERT_FALSE(expected.empty());
    ASSERT_TRUE(tile.output == expected)
        << "seed " << seed << " differs at byte "
        << std::ranges::mismatch(expected, tile.output).in1 - expected.begin();
  }
}

TEST(Tile, RandomProgramsUseEveryOperation) {
  // The decoder shows `bz` and `bnz` as `beq` and `bne`; LIB/WRITE has the `tao`.
  std::set<Op> seen{Op::kBz, Op::kBnz, Op::kLit, Op::kTao};
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const Bytes file = random_program(seed);
    for (const Instruction& in : decode_tool(*first_node(file.data())).code) seen.insert(in.op);
  }
  for (const auto& info : spec::kVpOpInfo) EXPECT_TRUE(seen.contains(info.value)) << info.name;
}

// The random programs meet each 64-bit operation too seldom to try its carries and signs.
TEST(Tile, AgreesOnWideArithmeticOverAwkwardValues) {
  std::mt19937 random{1};
  std::string source = "lea values,r12\n lea results,r13\n for r11,64\n";
  for (unsigned opcode = kFirstWide; opcode < kFirstRoutine; ++opcode) {
    source += std::string{"cpy.l [r12],r0\n cpy.l [r12+8],r2\n"} +
              describe(kOpcodes[opcode].op)->name + " r0,r2,r1\n cpy.l r1,[r13]\n add 8,r13\n";
  }
  source += "add 16,r12\n next\n lea results,r0\n sub r13,r0,r1\n qjmp LIB/WRITE\n values:\n";
  for (unsigned i = 0; i < 64; ++i) {
    const std::uint64_t a = awkward_value(random, true);
    const std::uint64_t differences[] = {0, random(), std::uint64_t{random()} << 32U,
                                         awkward_value(random, true)};
    source += "long " + std::to_string(a) + ',' + std::to_string(a ^ differences[i % 4]) + '\n';
  }
  const Bytes file = assemble_tool(source + "statics\n results: space 8192");
  EXPECT_TRUE(run_on_tile(file).output == interpret(file).output);
}

TEST(Tile, BranchesReachAcrossLongCode) {
  std::string filler;
  for (unsigned i = 0; i < 600; ++i) filler += "add 0x12345,r8\n";
  const Bytes file = assemble_tool("cpy 0,r8\n for r9,4\n and r9,1,r0\n if r0=0\n" + filler +
                                   "endif\n next\n lea total,r0\n cpy r8,[r0]\n cpy 4,r1\n"
                                   "qjmp LIB/WRITE\n statics\n total: word 0");
  const std::uint32_t total = 2 * 600 * 0x12345;
  EXPECT_EQ(run_on_tile(file).output, std::string(reinterpret_cast<const char*>(&total), 4));
}

TEST(Tile, NeverPutsHalfAValueInTheStackPointer) {
  const Bytes file = assemble_tool(R"(
    cpy sp,r0
    cpy 0x7fff0123,sp
    lea here,r1
    sub r1,r0
    add r0,r1,sp
here: ret)");
  EXPECT_EQ(run_on_tile(file).status, 0);
}

TEST(Tile, FaultsAsTheInterpreterDoes) {
  for (const char* body :
       {"trap", "cpy [sp-6],r0\n ret", "cpy 0,r0\n cpy [r0],r0\n ret", "again: call again\n ret"}) {
    const Bytes file = assemble_tool(body);
    EXPECT_THROW(interpret(file), Fault) << body;
    const test::Result tile = run_on_tile(file);
    EXPECT_EQ(tile.status, 120) << body << tile.errors;
  }
}

// The host has not looked at a tool that the kernel fetches by name.
TEST(Tile, RefusesAMalformedTool) {
  const test::Workspace workspace;
  Bytes file = assemble_text("tool 'BAD'\n cpy 1,r0\n ret\n toolend");
  *std::ranges::find(file.begin() + sizeof(FileHeader) + sizeof(Node), file.end(),
                     static_cast<std::uint8_t>(Op::kRet)) = 0xff;
  reseal(file);
  workspace.write("BAD.vp", as_contents(file));
  workspace.write("t.asm", "tool 'T'\n qjmp BAD\n toolend");
  const test::Result tile = workspace.weft({"run", "t.asm", "--machine", "mesh:1x1"});
  EXPECT_EQ(tile.status, 125);
  EXPECT_THAT(tile.errors, HasSubstr("not an instruction"));
}

}  // namespace
}  // namespace weft::vp::testing
