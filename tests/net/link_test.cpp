// A link's two ends, wired together with four flits of buffer.
#include <gtest/gtest.h>

#include <random>

#include "Vlink_receiver.h"
#include "Vlink_sender.h"
#include "tests/net/clocking.hpp"

namespace weft::test {
namespace {

constexpr unsigned kDepth = 4;

class Link : public testing::Test {
 protected:
  Link() {
    reset(sender);
    reset(receiver);
  }

  // Fills all 34 bits.
  static std::uint64_t flit(std::uint64_t number) { return number * 0x9e3779b97f4a7c15 >> 30; }

  // Leaves out the clock edges that each end's idle_o allows, so that those are checked too.
  void step(bool offer, bool take) {
    sender.valid_i = offer;
    sender.flit_i = flit(sent);
    sender.link_credit_i = receiver.link_credit_o;
    receiver.link_valid_i = sender.link_valid_o;
    receiver.link_flit_i = sender.link_flit_o;
    receiver.ready_i = take;
    if (offer && sender.ready_o) ++sent;
    if (take && receiver.valid_o) ASSERT_EQ(receiver.flit_o, flit(received++));
    if (!sender.idle_o || offer || sender.link_credit_i) tick(sender);
    if (!receiver.idle_o || receiver.link_valid_i) tick(receiver);
  }

  std::unique_ptr<VerilatedContext> context = random_context(1);
  Vlink_sender sender{context.get(), "sender"};
  Vlink_receiver receiver{context.get(), "receiver"};
  unsigned sent = 0;
  unsigned received = 0;
};

TEST_F(Link, DeliversEveryFlitInOrderUnderRandomStalls) {
  std::mt19937 random{1};
  for (unsigned cycle = 0; cycle < 20000; ++cycle) {
    const unsigned phase = cycle / 100;
    ASSERT_NO_FATAL_FAILURE(step(random() % 4 <= phase % 4, random() % 5 <= phase % 5));
  }
  for (unsigned cycle = 0; cycle < 3 * kDepth; ++cycle) step(false, true);
  EXPECT_GT(sent, 5000);
  EXPECT_EQ(received, sent);
  EXPECT_TRUE(sender.idle_o && receiver.idle_o);
}

TEST_F(Link, CarriesAFlitEveryCycleTwoCyclesLate) {
  for (unsigned cycle = 0; cycle < 100; ++cycle) step(true, true);
  EXPECT_EQ(sent, 100);
  EXPECT_EQ(received, 98);
}

TEST_F(Link, HoldsExactlyItsDepth) {
  for (unsigned cycle = 0; cycle < 100; ++cycle) step(true, false);
  EXPECT_EQ(sent, kDepth);
}

}  // namespace
}  // namespace weft::test
