// Plain C and C++ programs behave on a tile as they do on the host.
#include <gmock/gmock.h>

#include <map>

#include "tests/support/command.hpp"

namespace weft::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* kInput =
    "-12 9000000000 ff 0.1 2.5e3 word abcd\nsecond line\na line longer than eight\nlast";

std::map<std::string, std::string> files_of(const Workspace& workspace) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator{workspace.path()}) {
    files[entry.path().filename()] = workspace.read(entry.path().filename());
  }
  return files;
}

class Plain : public testing::TestWithParam<const char*> {};

// The second tile must stay silent, and the random power-up state must not matter.
TEST_P(Plain, MatchesTheNativeBuild) {
  const fs::path source = fs::path{WEFT_SOURCE_DIR} / "tests/firmware/plain" / GetParam();
  const Workspace host;
  const Workspace tile;
  const Result expected =
      host.run({NATIVE_FOLDER "/native_" + source.stem().string(), "a", "b c", ""}, kInput);
  const Result actual = tile.weft(
      {"run", source, "--machine", "mesh:2x1", "--seed", "5", "--", "a", "b c", ""}, kInput);
  ASSERT_FALSE(expected.output.empty());
  EXPECT_EQ(actual.output, expected.output);
  EXPECT_EQ(actual.errors, expected.errors);
  EXPECT_EQ(actual.status, expected.status);
  EXPECT_EQ(files_of(tile), files_of(host));
}

INSTANTIATE_TEST_SUITE_P(Programs, Plain,
                         testing::Values("containers.cpp", "files.c", "heap.c", "input.c",
                                         "library.c", "objects.cpp", "printf.c"));

Result run_c(const std::string& source, const std::vector<std::string>& options = {}) {
  const Workspace workspace;
  std::vector<std::string> command{"cc", workspace.write("a.c", source), "-o", "a.elf"};
  command.insert(command.end(), options.begin(), options.end());
  const Result built = workspace.weft(command);
  return built.status != 0 ? built : workspace.weft({"run", "a.elf", "--machine", "mesh:1x1"});
}

TEST(Libc, LetsAProgramDefineItsNames) {
  const Result result = run_c(R"(
    #include <stdio.h>
    int rename(const char* a, const char* b);
    int read = 4;
    int write(int x) { return x + 1; }
    int main(void) { printf("%d %d\n", write(read), rename("a", "b")); })");
  EXPECT_EQ(result.output, "5 -1\n") << result.errors;
}

TEST(Libc, QuickExitRunsOnlyItsOwnHandlers) {
  const Result result = run_c(R"(
    #include <stdio.h>
    #include <stdlib.h>
    void slow(void) { puts("slow"); }
    void quick(void) { puts("quick"); }
    int main(void) { atexit(slow); at_quick_exit(quick); quick_exit(7); })");
  EXPECT_EQ(result.output, "quick\n") << result.errors;
  EXPECT_EQ(result.status, 7);
}

TEST(Libc, PrintsAFloatWithAFormatMadeAtRunTime) {
  const Result result = run_c(R"(
    #include <stdio.h>
    int main(int argc, char** argv) {
      char format[] = {'%', '.', '2', 'e' + argc, 0};
      printf(format, argc * 1.5);
    })");
  EXPECT_EQ(result.output, "1.50") << result.errors;
}

TEST(Libc, SaysSoIfFloatFormattingWasLeftOut) {
  const std::string source = R"(
    #include <stdio.h>
    int main(int argc, char** argv) {
      char format[] = {'%', 'e' + argc, 0};
      printf(format, 1.5);
    })";
  EXPECT_THAT(run_c(source).errors, HasSubstr("compile with -mprintf-float"));
  EXPECT_EQ(run_c(source, {"-mprintf-float"}).output, "1.500000");
}

TEST(Libc, RefusesToScanALongDouble) {
  const Result result = run_c(R"(
    #include <stdio.h>
    int main(void) { long double x; return sscanf("1.5", "%Lf", &x); })");
  EXPECT_EQ(result.status, 120);
  EXPECT_THAT(result.errors, HasSubstr("scanf cannot read a long double"));
}

}  // namespace
}  // namespace weft::test
