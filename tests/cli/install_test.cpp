// An installed copy needs neither the checkout nor the build, even for a new tile configuration.
#include <gmock/gmock.h>

#include <cstdlib>

#include "tests/support/command.hpp"

namespace weft::test {
namespace {

using testing::HasSubstr;

TEST(InstalledCopy, VerilatesANewTileOnceAndCachesItByContent) {
  const Workspace space;
  ASSERT_EQ(space.run({CMAKE_COMMAND, "--install", BUILD_FOLDER, "--prefix", "first"}).status, 0);
  const std::filesystem::path prefix = space.path() / "moved here";
  rename(space.path() / "first", prefix);
  ::setenv("XDG_CACHE_HOME", (space.path() / "the cache").c_str(), 1);

  space.write("features.cpp", R"(#include <cstdio>
    #include <weft/hw.hpp>
    int main() {
      const auto tile = weft::hw::features();
      std::printf("%u %u %u %u\n", tile.deep, tile.memory_kib, tile.ends, tile.timers);
    })");
  const std::vector<std::string> command{prefix / "bin/weft",
                                         "run",
                                         "features.cpp",
                                         "--seed",
                                         "1",
                                         "--tile",
                                         "stages=8,kib=16,ends=16,timers=4"};
  const Result first = space.run(command);
  EXPECT_EQ(first.output, "1 16 16 4\n");
  EXPECT_THAT(first.errors, HasSubstr("Verilating a tile"));

  const Result second = space.run(command);
  EXPECT_EQ(second.output, first.output);
  EXPECT_EQ(second.errors, "");

  space.write("moved here/share/weft/engine/rtl/weft_tile.sv", "module broken");
  const Result third = space.run(command);
  EXPECT_EQ(third.status, 125);
  EXPECT_THAT(third.errors, HasSubstr("weft_tile.sv:1"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator{space.path() / "the cache/weft"}, {}),
            1);
}

}  // namespace
}  // namespace weft::test
