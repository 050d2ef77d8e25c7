// The promises about issue slots and packets, seen from a tile's ports.
#include <gtest/gtest.h>

#include <bitset>

#include "tests/tile/scenarios.hpp"

namespace weft::test {
namespace {

class Timing : public testing::TestWithParam<Configuration> {};

TEST_P(Timing, ARunnableThreadKeepsItsShareAmongHostileOnes) {
  for (unsigned hostile = 0; hostile < 8; ++hostile) {
    Bench bench{GetParam(), 1, 3};
    start(bench, 1, observed("computes_among_hostile_threads"), hostile);
    bench.run(20000);

    // Only threads that issued in between are counted, which is stricter than the promise.
    std::optional<Slot> last[spec::kMonitorThread + 1];
    std::bitset<spec::kMonitorThread + 1> since[spec::kMonitorThread + 1], seen;
    for (const Slot& slot : bench.network().slots(0)) {
      for (auto& threads : since) threads.set(slot.thread);
      if (const auto& before = last[slot.thread]; before && before->stays) {
        const auto bound = std::max<std::size_t>(since[slot.thread].count(), stages(GetParam()));
        ASSERT_LE(slot.cycle - before->cycle, bound) << "at cycle " << slot.cycle;
      }
      last[slot.thread] = slot;
      since[slot.thread].reset();
      seen.set(slot.thread);
    }
    EXPECT_EQ(seen.count(), hostile + 2) << "thread 0 and the monitor run too";
  }
}

TEST_P(Timing, WaitingThreadsUseNoSlots) {
  Bench bench{GetParam(), 1, 4};
  start(bench, 1, observed("waits_for_everything"), 1);
  bench.run(5000);
  const std::size_t slots = bench.network().slots(0).size();
  EXPECT_FALSE(bench.run(20000)) << "a timer is counting";
  EXPECT_EQ(bench.network().slots(0).size(), slots);
  EXPECT_EQ(bench.control().halt(0).waiting, 0x3f);
}

TEST_P(Timing, AQueuedClientSendsOneClaimAndNothingElse) {
  Bench bench{GetParam(), 3, 5};
  start(bench, 3, observed("clients_wait_for_a_busy_server"), 1);
  ASSERT_TRUE(bench.run());
  std::vector<spec::Packet> to_server;
  for (const spec::Header& header : bench.network().headers()) {
    if (header.label == 0) to_server.push_back(header.kind);
  }
  using enum spec::Packet;
  EXPECT_EQ(to_server, (std::vector{kClaim, kCredit, kClaim}));
}

INSTANTIATE_TEST_SUITE_P(Tile, Timing, testing::ValuesIn(kConfigurations),
                         [](const auto& info) { return name(info.param); });

}  // namespace
}  // namespace weft::test
