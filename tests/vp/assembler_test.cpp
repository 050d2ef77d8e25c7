// VPASM: what programs mean, and how mistakes are reported.
#include "compiler/assembler.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <weft/spec/error.hpp>

#include "tests/vp/support.hpp"

namespace weft::vp::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

// Runs lines that are joined by " | ", and gives r0.
std::int32_t result_of(std::string lines) {
  for (std::size_t at = 0; (at = lines.find(" | ")) != std::string::npos;)
    lines.replace(at, 3, "\n");
  return static_cast<std::int32_t>(interpret(assemble_tool(lines + "\n ret")).registers[0]);
}

void expect_results(std::initializer_list<std::pair<const char*, std::int32_t>> cases) {
  for (const auto& [lines, result] : cases) EXPECT_EQ(result_of(lines), result) << lines;
}

TEST(Assembler, EvaluatesExpressionsAsCDoes) {
  expect_results({{"cpy 2+3*4,r0", 14},
                  {"cpy (2+3)*-4,r0", -20},
                  {"cpy 1<<4|3&~1,r0", 18},
                  {"cpy -7/2*10+-7%2,r0", -31},
                  {"cpy $ff+0x100+0b11+1_000+010,r0", 1524},
                  {"cpy 'a'-'A'+'\\n',r0", 42},
                  {"cpy (1<2)+(2<=2)+(1>2)+(1<>2)+(3=3&&!0)+(0||0),r0", 4},
                  {"cpy 0xffffffff,r0", -1},
                  {"cpy LATER*2,r0 | BASE = 20 | LATER equ BASE+1", 42}});
}

TEST(Assembler, ConstantsMayDependOnLaterLines) {
  expect_results(
      {{"cpy LENGTH,r0 | ret | text: byte 'hello' | after: | LENGTH equ after-text | byte 0", 5},
       {"cpy A,r0 | A equ B+1 | B equ C*2 | C equ 3", 7},
       {"A equ B | A equ 4 | B equ 4 | cpy A,r0", 4},
       {"cpy [SECOND],r0 | SECOND equ table+4 | table: word 8,9", 9}});
}

TEST(Assembler, ReadsRealsInEverySpelling) {
  const auto bits = [](float value) { return std::bit_cast<std::int32_t>(value); };
  expect_results({{"cpy.f 10000000000000000000,r0", bits(1e19F)},
                  {"cpy.f 100_000_000_000_000_000_000,r0", bits(1e20F)},
                  {"cpy.f +1.5,r0", bits(1.5F)},
                  {"cpy.f -0,r0", bits(-0.0F)},
                  {"cpy.f -2*3,r0", bits(-6)},
                  {"cpy.f 0x1e,r0", bits(30)},
                  {"cpy.f 0b11,r0", bits(3)}});
}

TEST(Assembler, PutsTheDestinationLast) {
  expect_results(
      {{"cpy 10,r0 | cpy 3,r1 | sub r1,r0", 7},
       {"cpy 10,r2 | cpy 3,r1 | sub r2,r1,r0", 7},
       {"cpy 3,r0 | sub 10,r0,r0", 7},
       {"cpy 3,r1 | sub r1,10,r0", -7},
       {"cpy 3,r1 | slt 2,r1,r0", 1},
       {"cpy 0x180,r0 | sxb r0", -128},
       {"cpy 5,r1 | not r1,r0", -6},
       {"cpy 1,r0 | cpy 2,r1 | push r0,r1 | cpy [sp],r2 | pop r0,r1 | shl r2,r0", 4},
       {"cpy.f 7.5,r0 | cpy.f -2,r1 | div.f r1,r0 | abs.f r0", std::bit_cast<std::int32_t>(3.75F)},
       {"cpy.d 1e+10,r2 | sqrt.d r2 | neg.d r2,r3 | cvt.d.i r3,r0", -100000},
       {"cpy.l 0x500000007,r1 | cpy.l r1,r2 | cpy.l r2,r1 | sub r1,r2,r0", 2}});
}

TEST(Assembler, LaysOutData) {
  expect_results(
      {{"cpy.b [x],r0 | ret | x: byte -2", -2},
       {"cpy.uh [x+2],r0 | ret | byte 1 | x: half 1,-1", 0xffff},
       {"cpy last-text,r0 | ret | string text,'abc',10 | last: byte 0", 5},
       {"lea x,r0 | cpy.l [r0],r0 | add r1,r0 | ret | x: long 0x300000004", 7},
       {"cpy 300,[x] | cpy [x],r0 | cpy [y],r1 | add r1,r0 | ret | statics | x: space 4 | y: word "
        "5",
        305},
       {"cpy 1,r0 | allocstruct 6,r7 | cpy.h -3,[sp+2] | cpy.h [r7+2],r1 | add r1,r0 | freestruct "
        "6",
        -2},
       {"cpy [p],r1 | cpy [r1],r0 | ret | statics | p: address q | q: word 9", 9},
       {"lea 'xyz',r1 | cpy.ub [r1+2],r0", 'z'},
       {"cpy [table+4],r1 | jmp r1 | a: trap | b: cpy 2,r0 | ret | table: address a,b", 2}});
}

TEST(Assembler, BuildsLoopsAndConditions) {
  expect_results(
      {{"for r1,4 | add r1,r0 | next", 10},
       {"for r1 | add 1,r0 | next", 0},
       {"for r1,5 | continueif r1=3 | add r1,r0 | next", 12},
       {"while r1<3 | add 1,r1 | for r2,9 | if r2=7 | break | endif | add 1,r0 | next | endwhile",
        6},
       {"repeat | add 2,r0 | until r0>=7", 8},
       {"loop | add 1,r0 | breakif r0>4 | endloop", 5},
       {"cpy 2,r1 | if r1=1 | cpy 10,r0 | elseif r1=2 | cpy 20,r0 | else | cpy 30,r0 | endif", 20},
       {"if r1>0 | ret | else | cpy 3,r0 | ret | endif", 3}});
}

TEST(Assembler, ComparesEveryWay) {
  for (const std::string sign : {"=", "<>", "<", "<=", ">", ">="}) {
    for (const int a : {-1, 0, 1}) {
      for (const std::string type : {"", ".u"}) {
        const int order = type.empty() ? a : a * a;
        const int holds = sign.find(order < 0 ? '<' : order > 0 ? '>' : '=') != std::string::npos;
        for (const std::string b : {"0", "r2"}) {
          const std::string start = "cpy " + std::to_string(a) + ",r1 | ";
          const std::string test = type + " r1" + sign + b;
          EXPECT_EQ(result_of(start + "if" + test + " | cpy 1,r0 | endif"), holds) << a << test;
          EXPECT_EQ(result_of(start + "jmpif" + test + ",yes | ret | yes: cpy 1,r0"), holds)
              << a << test;
        }
      }
    }
  }
}

TEST(Assembler, ExpandsMacros) {
  expect_results(
      {{"macro bump to,by=2 | add by,to | endmacro | bump r0 | bump r0,(1+2)*2", 8},
       {"macro cap x | jmpif x<5,@ok | cpy 5,x | @ok: | endmacro | cpy 9,r0 | cap r0 | cap r0", 5},
       {"macro sum n | .if n | add n,r0 | sum (n-1) | .endif | endmacro | sum 4", 10},
       {".ifdef X | cpy 1,r0 | .elseif 2>1 | cpy 2,r0 | .else | cpy 3,r0 | .endif | X equ 1", 2},
       {".if 0 | .if 1 | rubbish | .else | rubbish | .endif | .endif", 0}});
}

TEST(Assembler, MakesControlObjectsInTheArticlesDialect) {
  const Bytes file = assemble_text(R"(include 'tao.inc'
node job,CONTROLTP,0,TEMPLATE
	control 0,2048,DATATP,0,0,0,0
	component who-job
	compend
	tstring who,'Demo/Ask'
nodeend job
node code,TOOLTP,VP,TEMPLATE
	tool 'DEMO/ASK'
	enquire 'CLOCK',0
	qcall LIB/WRITE
	ret
	toolend code
nodeend code
end)");
  const auto nodes = nodes_of(file);
  ASSERT_EQ(nodes.size(), 2U);
  const auto* control = reinterpret_cast<const Control*>(nodes[0]->body());
  const auto* component = reinterpret_cast<const Component*>(control + 1);
  EXPECT_EQ(control->stack_size, 2048U);
  EXPECT_STREQ(reinterpret_cast<const char*>(nodes[0]->bytes() + component->tool), "DEMO/ASK");
  EXPECT_EQ(decode_tool(*nodes[1]).imports.at(0).name, "LIB/WRITE");
}

TEST(Assembler, IgnoresHowTheTextWasSaved) {
  const Bytes clean = assemble_text("tool 'T'\nhere: add 0xa,r1\nqcall LIB/X\njmp here\ntoolend\n");
  EXPECT_EQ(assemble_text("\xef\xbb\xbfTOOL \"t\"\r\n\r\nHere:\tADD 0XA , R1 ; caf\xe9\r\nqcall "
                          "lib/x\rJMP\u00a0HERE \r\nToolEnd"),
            clean);
}

TEST(Assembler, IncludesEachFileOnceFromBesideItsIncluder) {
  const test::Workspace workspace;
  workspace.write("my lib/a.inc", "include 'b.inc'\nmacro answer\n cpy B,r0\nendmacro");
  workspace.write("my lib/b.inc", "include 'a.inc'\nB equ 42");
  workspace.write("my lib/bad.inc", "\n  oops");
  const auto path = workspace.path() / "t.asm";
  const Bytes file =
      assemble("include 'my lib/a.inc'\ninclude 'a.inc'\ntool 'T'\nanswer\nret\ntoolend", path,
               {host::read_file, {workspace.path() / "my lib"}});
  EXPECT_EQ(interpret(file).registers[0], 42U);
  EXPECT_THAT([&] { assemble("include 'my lib/bad.inc'", path, {host::read_file}); },
              ThrowsMessage<InputError>(HasSubstr("bad.inc:2:3: 'oops'")));
}

TEST(Assembler, PointsAtMistakesInATool) {
  const std::pair<const char*, const char*> cases[] = {
      {"  frob r1", "2:3: 'frob' is not an instruction"},
      {"cpy r1,r16", "2:8: 'r16' is not defined"},
      {"cpy r1", "2:7: expected ',', not the end of the line"},
      {"ret r1", "2:5: expected the end of the line"},
      {"add r1,5", "2:8: the destination comes last"},
      {"add [r1],r2", "2:5: only 'cpy' reaches memory"},
      {"shl 1,r1,r2", "2:5: the first of three operands"},
      {"cpy 1<<32,r0", "2:5: 4294967296 does not fit in 32 bits"},
      {"cpy.b 256,[r0]", "2:7: 256 does not fit in 8 bits"},
      {"cpy 1.5,r0", "2:5: '1.5' is not an integer"},
      {"cpy.f 1e99,r0", "2:7: '1e99' is not a 32-bit real"},
      {"cpy 1/0,r0", "2:6: division by zero"},
      {"add.l r0,r13", "2:10: a 64-bit value takes two registers"},
      {"jmp nowhere", "2:5: 'nowhere' is not defined"},
      {"jmp x\nx: word 1", "2:5: expected a label in this tool's code"},
      {"jmp x\nx:", "2:5: expected a label in this tool's code, which an instruction must follow"},
      {"x: cpy x,r0", "2:8: expected a number; take an address with 'lea'"},
      {"x: lea x+4,r0", "2:9: a label in code has no value"},
      {"cpy r0,[x]\nx: word 1", "2:8: literals are read-only"},
      {"address x\nstatics\nx: word 1", "2:9: each process has its own statics"},
      {"x: ret\nx: ret", "3:1: 'x' is already defined at t.asm:2:1"},
      {"r1: ret", "2:1: 'r1' is a register"},
      {"byte 'abc", "2:6: the string is not closed"},
      {"byte 'a\\q'", "2:8: unknown escape"},
      {"space N\nN equ 4", "2:7: this value may use only names that earlier lines define"},
      {"cpy A,r0\nA equ B\nB equ A", "2:5: 'a' depends on itself"},
      {"A equ B\nA equ 2\nB equ 1", "3:1: 'a' is already defined at t.asm:2:1"},
      {"if r0=1&&r1=2", "2:8: expected the end of the line"},
      {"loop\nendif", "3:1: 'endif' does not match the 'loop' at t.asm:2:1"},
      {"if r0=0\nret", "2:1: this 'if' is not closed"},
      {"break", "2:1: 'break' is outside any loop"},
      {"cpy 1,r0", "3:1: the code does not end with a jump"},
      {"qcall A B", "2:9: expected ','"},
      {"qcall A,SOON", "2:9: expected NONVIRTUAL"},
      {"macro m x\nneg x\nendmacro\nm 5",
       "5:3: expected a register, r0 to r15, not '5' (in macro 'm', used at t.asm:5:1)"},
      {"macro m x\nendmacro\nm", "4:2: expected argument 'x'"},
      {"macro m\nendmacro\nm 1", "4:3: too many arguments"},
      {"macro add\nendmacro", "2:7: 'add' is already an instruction"},
  };
  for (const auto& [body, message] : cases) {
    EXPECT_THAT(refusal(std::string{"tool 'T'\n"} + body + "\ntoolend"),
                StartsWith(std::string{"t.asm:"} + message));
  }
}

TEST(Assembler, PointsAtMistakesInAFile) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "1:1: there is no node or tool"},
      {"ret", "1:1: 'ret' is outside any tool"},
      {"tool 'T'\nret", "1:1: this tool has no 'toolend'"},
      {"tool 'a b'", "1:6: a tool's name is"},
      {"tool T\nret\ntoolend\ntool t", "4:1: there is already a tool named T"},
      {"node n,DATATP,0,0\nnodeend m", "2:9: the open node is 'n'"},
      {"node n,DATATP,0,0\ntool T", "2:1: a tool is alone in a node"},
      {"node n,CONTROLTP,0,0\ncontrol\ncomponent 5\ncompend\nnodeend",
       "1:1: a control object's components"},
      {"include 'absent.inc'", "1:9: cannot find 'absent.inc'"},
      {"macro m", "1:7: macro 'm' has no 'endmacro'"},
      {".if 1", "1:1: this has no '.endif'"},
      {".error 'no good'", "1:1: no good"},
      {"end\nret", "2:1: nothing may follow 'end'"},
      {"\x7f"
       "ELF",
       "1:1: byte 0x7f"},
  };
  for (const auto& [source, message] : cases)
    EXPECT_THAT(refusal(source), StartsWith(std::string{"t.asm:"} + message));
}

TEST(Assembler, RefusesWhatIsPastItsLimits) {
  std::string nested = "tool T\n";
  for (unsigned i = 0; i < 65; ++i) nested += "loop\n";
  EXPECT_THAT(refusal(nested + "toolend"), HasSubstr("blocks nest more than 64"));
  EXPECT_THAT(refusal("x equ " + std::string(100, '(')), HasSubstr("nests more than 64"));
  EXPECT_THAT(refusal(std::string(5000, ' ')), HasSubstr("longer than 4096"));
  EXPECT_THAT(refusal("macro m\nm\nendmacro\nm"), HasSubstr("nest more than 64"));
  EXPECT_THAT(refusal("macro m x\nm x x x x\nendmacro\nm 1"), HasSubstr("expands to more than"));
  EXPECT_THAT(refusal("tool T\nspace 0xffffff\nspace 1"), HasSubstr("the data exceeds"));
}

}  // namespace
}  // namespace weft::vp::testing
