// `weft as`, `weft dis` and `weft translate`, as a user runs them.
#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace weft::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr std::string_view kTwoTools =
    "include 'tao.inc'\ntool 'A'\n add 5,r0\n qjmp B\ntoolend\ntool 'B'\n ret\ntoolend\n";

TEST(Commands, AssembleDisassembleAndAssembleAgain) {
  const Workspace workspace;
  ASSERT_EQ(workspace.weft({"as", workspace.write("my tools.asm", kTwoTools), "-o", "a.vp"}).status,
            0);
  workspace.write("b.asm", workspace.weft({"dis", "a.vp"}).output);
  ASSERT_EQ(workspace.weft({"as", "b.asm", "-o", "b.vp"}).status, 0);
  EXPECT_EQ(workspace.read("b.vp"), workspace.read("a.vp"));
}

TEST(Commands, AsLooksInTheFoldersGiven) {
  const Workspace workspace;
  workspace.write("lib/tools.inc", kTwoTools);
  workspace.write("a.asm", "include 'tools.inc'");
  EXPECT_EQ(workspace.weft({"as", "-I", "lib", "a.asm", "-o", "a.vp"}).status, 0);
}

TEST(Commands, AsLeavesFilesAloneWhenItFails) {
  const Workspace workspace;
  workspace.write("a.vp", "old");
  const Result bad =
      workspace.weft({"as", workspace.write("a.asm", "tool T\n  oops"), "-o", "a.vp"});
  EXPECT_EQ(bad.status, 125);
  EXPECT_THAT(bad.errors, HasSubstr("a.asm:2:3: "));
  EXPECT_EQ(workspace.read("a.vp"), "old");
  EXPECT_EQ(workspace.weft({"as", workspace.write("a.asm", kTwoTools), "-o", "./a.asm"}).status,
            125);
  EXPECT_EQ(workspace.read("a.asm"), kTwoTools);
}

TEST(Commands, TranslateShowsAndSavesNativeCode) {
  const Workspace workspace;
  workspace.weft({"as", workspace.write("a.asm", kTwoTools), "-o", "a.vp"});
  EXPECT_THAT(
      workspace.weft({"translate", "a.vp"}).output,
      AllOf(HasSubstr("link to B"), HasSubstr("addi a0, a0, 5"), HasSubstr("jalr zero, 0(ra)")));
  EXPECT_THAT(workspace.weft({"translate", "a.vp", "-o", "a.bin"}).errors,
              HasSubstr("choose one with --tool"));
  EXPECT_THAT(workspace.weft({"translate", "a.vp", "--tool", "c"}).errors,
              HasSubstr("no tool named c"));
  ASSERT_EQ(workspace.weft({"translate", "a.vp", "--tool", "b", "-o", "b.bin"}).status, 0);
  EXPECT_EQ(workspace.read("b.bin"), "\x82\x80");
}

TEST(Commands, DamagedFilesAreRefusedWithTheCause) {
  const Workspace workspace;
  workspace.weft({"as", workspace.write("a.asm", kTwoTools), "-o", "a.vp"});
  const std::string sound = workspace.read("a.vp");
  const auto changed = [&](std::size_t at) { return std::string{sound}.replace(at, 1, "\x7f"); };
  const std::pair<std::string, const char*> cases[] = {{"", "not a VPcode file"},
                                                       {changed(3), "a version of VPcode"},
                                                       {sound + '\n', "damaged: its length"},
                                                       {changed(30), "damaged: the checksum"}};
  for (const auto& [contents, cause] : cases) {
    for (const char* command : {"dis", "translate"}) {
      const Result result = workspace.weft({command, workspace.write("bad.vp", contents)});
      EXPECT_EQ(result.status, 125);
      EXPECT_THAT(result.errors, HasSubstr(std::string{"bad.vp: "} + cause));
    }
  }
}

}  // namespace
}  // namespace weft::test
