// Tools: loading by name, sharing, flushing and refusal; and the system's own tools.
#include <cstring>

#include "tests/kernel/run.hpp"
#include "translator/format.hpp"

namespace weft::test {
namespace {

TEST_F(Kernel, AMissingToolIsNamedBeforeItsCallerRuns) {
  const Result result = run_code("print 'ran'\nqcall NO/SUCH");
  EXPECT_THAT(result, stops(125, "tile 0: tool 'NO/SUCH': no such tool"));
  EXPECT_EQ(result.output, "");
  EXPECT_THAT(run_code("spawn OPENCHILD,'absent'\njoin 1", "", "mesh:2x1"),
              stops(125, "tile 1: tool 'ABSENT': no such tool"));
}

TEST_F(Kernel, LoadsAToolFromBesideTheProgramAndRefusesItIfMalformed) {
  workspace.write("extra.asm", "include 'tao.inc'\n" + tool("EXTRA", "print 'extra'"));
  ASSERT_EQ(workspace.weft({"as", "extra.asm", "-o", "extra.vp"}).status, 0);
  EXPECT_THAT(run_code("qcall EXTRA"), prints("extra"));

  const std::string sound = workspace.read("extra.vp");
  const auto refused = [&](const std::string& file, const char* cause) {
    workspace.write("extra.vp", file);
    const Result result = run_code("print 'ran'\nqcall EXTRA");
    EXPECT_THAT(result, stops(125, std::string{"tool 'EXTRA': malformed tool: .*"} + cause));
    EXPECT_EQ(result.output, "");
  };
  refused("", "length");
  refused(sound.substr(0, sound.size() - 4), "length");
  refused("X" + sound.substr(1), "not a VPcode file");

  std::vector<std::uint32_t> words(sound.size() / 4);
  std::memcpy(words.data(), sound.data(), sound.size());
  auto* node = const_cast<vp::Node*>(vp::first_node(words.data()));
  vp::Tool header{};
  ASSERT_EQ(vp::open_tool(*node, header), vp::Status::kOk);
  const auto file = [&] {
    return std::string(reinterpret_cast<char*>(words.data()), sound.size());
  };
  *const_cast<std::uint8_t*>(header.code()) = 0xff;
  refused(file(), "checksum");
  node->checksum = vp::checksum(*node);
  refused(file(), "not an instruction");
}

TEST_F(Kernel, AFileThatStartsWithAnotherToolIsRefused) {
  workspace.write("extra.asm", tool("HELPER", "") + tool("EXTRA", ""));
  ASSERT_EQ(workspace.weft({"as", "extra.asm", "-o", "extra.vp"}).status, 0);
  EXPECT_THAT(run_code("qcall EXTRA"), stops(125, "tool 'EXTRA': .* starts with another tool"));
}

TEST_F(Kernel, AFirstToolMayTakeNearlyHalfTheHeap) {
  const auto with_text = [](int hundreds) {
    std::string body;
    for (int i = 0; i < hundreds; ++i) body += "byte '" + std::string(100, 'x') + "'\n";
    return body;
  };
  EXPECT_THAT(run_code(with_text(190)), prints(""));
  EXPECT_THAT(run_code(with_text(700)), stops(120, "out of memory for 700.. bytes"));
}

// Each has 12,000 bytes of literals, and ends with their address as its status.
std::string large_tool(const std::string& name) {
  return tool(name, "cpy 2000,r0\nburn r0\nlea table,r0\ntao EXIT\ntable: space 12000", 64);
}

TEST_F(Kernel, ProcessesShareOneCopyOfATool) {
  EXPECT_THAT(run_code(R"(
    for r6,5
      spawn OPENCHILD,'A'
    next
    cpy 1,r0
    qcall LIB/JOIN
    cpy r0,r7
    for r6,4
      cpy 1,r0
      qcall LIB/JOIN
      expect r0=r7,'two copies\n'
    next)",
                       large_tool("A")),
              prints(""));
}

TEST_F(Kernel, UnusedToolsMakeWayForOthers) {
  std::string body;
  std::string tools;
  for (const std::string name : {"A", "B", "C", "D", "E", "F"}) {
    body += "spawn OPENCHILD,'" + name + "'\ncpy 1,r0\nqcall LIB/JOIN\nprint '" + name + "'\n";
    tools += large_tool(name);
  }
  EXPECT_THAT(run_code(body + body, tools), prints("ABCDEFABCDEF"));
}

TEST_F(Kernel, AToolWithStaticsCannotBeCalled) {
  EXPECT_THAT(run_code("qcall KEEPER", tool("KEEPER", "statics\ncount: word 0\nliterals")),
              stops(125, "tool 'KEEPER': a tool with statics"));
}

TEST_F(Kernel, AProgramMayBeAControlObjectOfOneTool) {
  const auto run_control = [&](const std::string& components) {
    const std::string source =
        "include 'tao.inc'\nnode c,CONTROLTP,0,TEMPLATE\n"
        "control 0,4096,DATATP,0,0,0,0\n" +
        components + "compend\ntstring name,'BODY'\nnodeend c\n" +
        tool("BODY", "allocstruct 4096\nquit 9");
    return run_file(workspace.write("control.asm", source), "mesh:1x1");
  };
  EXPECT_THAT(run_control("component name-c\n"), stops(9, "^$"));
  EXPECT_THAT(run_control("component name-c\ncomponent name-c\n"), stops(125, "of one tool"));
}

TEST_F(Kernel, PrintFormatsNumbersAndText) {
  const std::string text(300, 'x');
  EXPECT_THAT(run_code(R"(
    cpy -2147483648,r1
    cpy -1,r2
    cpy 0xbeef,r3
    lea 'text',r4
    cpy 'c',r5
    print '%d %u %x %s %c 100%%\n'
    cpy -42,r1
    cpy -42,r2
    cpy 0,r3
    cpy 12345,r4
    cpy 10,r5
    print '[%5d] [%05d] [%d] [%2d] [%08x]%'
    print ')" + text + "'"),
              prints("-2147483648 4294967295 beef text c 100%\n"
                     "[  -42] [-0042] [0] [12345] [0000000a]" +
                     text));
}

TEST_F(Kernel, PrintPadsTextAndRefusesUnknownConversions) {
  const auto result = run_code(R"(
    lea 'ab',r1
    cpy 'c',r2
    print '[%5s] [%3c] %f never'
  )");
  EXPECT_EQ(result.output, "[   ab] [  c] ");
  EXPECT_THAT(result.errors, testing::HasSubstr("there is no conversion %f"));
  EXPECT_EQ(result.status, 1);
}

TEST_F(Kernel, NumberTakesOnlyNumbers) {
  EXPECT_THAT(run_code(R"(
    for r6,8
      cpy 9,r0
      sub r6,r0
      qcall LIB/ARGUMENT
      qcall LIB/NUMBER
      mul r0,r1,r2
      print '%d:%d '
    next)",
                       "", "mesh:1x1",
                       {"--", "0", "-17", "2147483647", "2147483648", "9999999999", "", "-", "1x"}),
              prints("1:0 1:-17 1:2147483647 0:0 0:0 0:0 0:0 0:0 "));
}

TEST_F(Kernel, APictureThatCannotBeSavedIsAnError) {
  EXPECT_THAT(run_code("cpy 2,r0\ncpy 2,r1\nqcall LIB/PICTURE_NEW\n"
                       "lea 'nowhere/a.png',r1\nqcall LIB/PICTURE_SAVE"),
              stops(1, "cannot save the picture as nowhere/a.png: its folder does not exist"));
}

TEST_F(Kernel, TheSmallExamplesRun) {
  EXPECT_THAT(run_file(kExamples + "hello.asm", "mesh:2x2", {"--", "Ada", "Alan T"}),
              prints("Hello, Ada!\nHello, Alan T!\nHello from tile 0 of 4.\n"));
  EXPECT_THAT(run_file(kExamples + "squares.asm", "mesh:2x1"),
              prints(testing::StartsWith("tile 1 says that 5 squared is 25\n")));
  EXPECT_THAT(run_file(kExamples + "primes.asm", "mesh:2x2"),
              prints("There are 669 primes below 5000.\n"));
}

}  // namespace
}  // namespace weft::test
