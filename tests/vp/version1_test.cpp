// Files that have been released must run for ever. Never remake those in version1/, nor change
// what is expected of them here.
#include <gtest/gtest.h>

#include <set>

#include "tests/vp/support.hpp"

namespace weft::vp::testing {
namespace {

const std::string kFolder = WEFT_SOURCE_DIR "/tests/vp/version1/";

std::uint32_t digest(std::string_view text) {
  std::uint32_t sum = 0;
  for (const std::uint8_t byte : text) sum = sum * 31 + byte;
  return sum;
}

TEST(VersionOne, KeepsItsOpcodes) {
  std::string names;
  for (const Opcode& row : std::span{kOpcodes}.first(211))
    names += std::string{describe(row.op)->name} + describe(row.form)->name;
  EXPECT_EQ(digest(names), 3323706785U);
}

// These are random programs, which together use every operation.
TEST(VersionOne, InstructionsGiveTheSameResults) {
  constexpr std::uint32_t kDigests[] = {1863630765U, 4016632854U, 1749688282U, 3599403505U,
                                        1418473170U, 1418846164U, 1059433445U, 3422612964U};
  for (unsigned i = 0; i < std::size(kDigests); ++i) {
    const Bytes file = read_vp_file(kFolder + "instructions" + std::to_string(i) + ".vp");
    EXPECT_EQ(digest(interpret(file).output), kDigests[i]) << "file " << i;
    EXPECT_EQ(digest(run_on_tile(file).output), kDigests[i]) << "file " << i;
  }
}

TEST(VersionOne, NodesDataAndKernelCallsMeanTheSame) {
  const test::Result result =
      test::Workspace{}.weft({"run", kFolder + "system.vp", "--machine", "mesh:2x1"});
  EXPECT_EQ(result.status, 42) << result.errors;
  EXPECT_EQ(result.output,
            "data -3 65535 55667788 11223344 7\n"
            "calls 21\n"
            "2 tiles, from 0\n"
            "error -4\n"
            "memory 1, time 1\n"
            "mail 503, notices of type 0 with status 9\n"
            "bye\n");
}

}  // namespace
}  // namespace weft::vp::testing
