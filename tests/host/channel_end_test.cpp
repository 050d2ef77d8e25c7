// The host's side of the channel protocol, against a scripted tile.
#include <gmock/gmock.h>

#include <deque>
#include <numeric>
#include <vector>
#include <weft/spec/services.hpp>

#include "host/control.hpp"
#include "host/node.hpp"

namespace weft::host {
namespace {

using spec::Packet;
using testing::ElementsAre;
using testing::IsEmpty;

struct Sent {
  Packet kind{};
  unsigned index = 0;
  unsigned credit = 0;
  std::vector<std::uint32_t> words{};

  bool operator==(const Sent&) const = default;
};

class ScriptedTransport final : public Transport {
 public:
  void reset() override {}
  void send(spec::Flit flit) override {
    if (std::exchange(between_packets_, flit.last != 0)) {
      const auto header = spec::Header::unpack(flit.data);
      sent.push_back({header.kind, header.index, header.credit});
    } else {
      sent.back().words.push_back(flit.data);
    }
  }
  std::optional<spec::Flit> receive(Cycles /*deadline*/) override {
    if (script.empty()) return std::nullopt;
    const spec::Flit flit = script.front();
    script.pop_front();
    return flit;
  }
  [[nodiscard]] bool at_rest() const override { return script.empty(); }
  [[nodiscard]] Cycles now() const override { return 0; }

  std::deque<spec::Flit> script;
  std::vector<Sent> sent;

 private:
  bool between_packets_ = true;
};

class HostEnd : public testing::Test {
 protected:
  HostEnd() { node.reset(); }

  // Delivers a packet, and returns all that the host has sent since the last one.
  std::vector<Sent> deliver(Packet kind, const std::vector<std::uint32_t>& words = {},
                            unsigned credit = 0, unsigned index = spec::kServiceEnd) {
    const spec::Header header{
        .label = spec::kHostLabel, .kind = kind, .credit = credit, .index = index};
    transport.script.push_back({.data = header.pack()});
    for (const std::uint32_t word : words) transport.script.push_back({.data = word});
    transport.script.back().last = 1;
    node.receive(1);
    return std::exchange(transport.sent, {});
  }

  static std::uint32_t end(unsigned index) {
    return spec::Handle{.kind = spec::Resource::kEnd, .index = index}.pack();
  }

  ScriptedTransport transport;
  Node node{transport, 1};
};

TEST_F(HostEnd, GrantsQueuedClaimsInOrderAsEachClientCloses) {
  EXPECT_THAT(deliver(Packet::kClaim, {end(3)}), ElementsAre(Sent{Packet::kGrant, 3, 16}));
  for (const unsigned index : {9, 5, 7})
    EXPECT_THAT(deliver(Packet::kClaim, {end(index)}), IsEmpty());
  EXPECT_THAT(deliver(Packet::kEnd),
              ElementsAre(Sent{Packet::kClosed, 3}, Sent{Packet::kGrant, 9, 16}));
  EXPECT_THAT(deliver(Packet::kAbort),
              ElementsAre(Sent{Packet::kClosed, 9}, Sent{Packet::kGrant, 5, 16}));
  EXPECT_THAT(deliver(Packet::kMove),
              ElementsAre(Sent{Packet::kClosed, 5}, Sent{Packet::kGrant, 7, 16}));
}

TEST_F(HostEnd, SendsNoMoreThanItsCreditInPacketsOfEight) {
  deliver(Packet::kClaim, {end(3)});
  std::vector<std::uint32_t> words(12);
  std::iota(words.begin(), words.end(), 0);
  node.service_end(0).send(words);
  EXPECT_THAT(transport.sent, IsEmpty());
  EXPECT_THAT(deliver(Packet::kCredit, {}, 10),
              ElementsAre(Sent{Packet::kData, 3, 0, {0, 1, 2, 3, 4, 5, 6, 7}},
                          Sent{Packet::kData, 3, 0, {8, 9}}));
  EXPECT_THAT(deliver(Packet::kData, {77}, 4), ElementsAre(Sent{Packet::kData, 3, 1, {10, 11}}));
}

TEST_F(HostEnd, ReturnsCreditBeforeTheSenderRunsOut) {
  deliver(Packet::kClaim, {end(3)});
  EXPECT_THAT(deliver(Packet::kData, {1, 2, 3, 4, 5}), IsEmpty());
  EXPECT_THAT(deliver(Packet::kData, {6, 7, 8, 9}), ElementsAre(Sent{Packet::kCredit, 3, 9}));
  EXPECT_THAT(node.service_end(0).received(), ElementsAre(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST_F(HostEnd, LeavesNothingOfAnAbortedCallForTheNextClient) {
  deliver(Packet::kClaim, {end(3)});
  deliver(Packet::kData, {1, 2}, 1);
  node.service_end(0).send(std::vector<std::uint32_t>{5, 6, 7});
  deliver(Packet::kAbort);
  deliver(Packet::kClaim, {end(4)});
  EXPECT_THAT(deliver(Packet::kCredit, {}, 16), IsEmpty());
  EXPECT_THAT(node.service_end(0).received(), IsEmpty());
}

TEST_F(HostEnd, RefusesClaimsOnOtherEnds) {
  for (const unsigned index : {0, 2}) {
    EXPECT_THAT(deliver(Packet::kClaim, {end(3)}, 0, index), ElementsAre(Sent{Packet::kRefuse, 3}));
  }
}

TEST_F(HostEnd, ReportsDataOutsideALink) {
  EXPECT_THROW(deliver(Packet::kData, {1}), ProtocolError);
}

TEST_F(HostEnd, ReportsATileThatDoesNotAnswer) {
  Control control{node, 0};
  EXPECT_THAT([&] { control.describe(); }, testing::ThrowsMessage<std::runtime_error>(
                                               testing::HasSubstr("tile 0 does not answer")));
}

}  // namespace
}  // namespace weft::host
