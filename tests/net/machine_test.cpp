// Machine names, graphs and limits.
#include "host/machine.hpp"

#include <gmock/gmock.h>

#include <weft/spec/error.hpp>

namespace weft::host {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Machine, LinksAreSymmetricAndTheHostIsOnRouterZero) {
  for (const auto& [name, tiles, links] : {std::tuple{"mesh:1x1", 1U, 0U},
                                           {"mesh:5x1", 5, 4},
                                           {"mesh:3x4", 12, 17},
                                           {"hypercube:0", 1, 0},
                                           {"hypercube:4", 16, 32}}) {
    SCOPED_TRACE(name);
    const Machine machine = parse_machine(name);
    ASSERT_EQ(machine.tiles(), tiles);
    unsigned link_ends = 0;
    for (unsigned router = 0; router < tiles; ++router) {
      const auto& ports = machine.routers[router].ports;
      EXPECT_EQ(ports[kTilePort], (Peer{Peer::Kind::kTile, router}));
      for (unsigned port = 1; port < ports.size(); ++port) {
        if (router == 0 && port == machine.host_port()) {
          EXPECT_EQ(ports[port].kind, Peer::Kind::kHost);
          continue;
        }
        EXPECT_EQ(machine.routers[ports[port].index].ports[ports[port].port],
                  (Peer{Peer::Kind::kRouter, router, port}));
        ++link_ends;
      }
    }
    EXPECT_EQ(link_ends, 2 * links);
  }
}

TEST(Machine, IgnoresLetterCase) { EXPECT_EQ(parse_machine("Mesh:2X3").name, "mesh:2x3"); }

TEST(Machine, SaysWhatIsWrongWithAName) {
  for (const auto& bad : {std::pair{"", "unknown topology"},
                          {"grid:4x4", "unknown topology"},
                          {"mesh", "mesh:WxH"},
                          {"mesh:4", "mesh:WxH"},
                          {"mesh:4x", "mesh:WxH"},
                          {"mesh:4x4x4", "mesh:WxH"},
                          {"mesh:-1x4", "mesh:WxH"},
                          {"mesh:0x4", "at least 1x1"},
                          {"mesh:33x32", "more than 1024 tiles"},
                          {"mesh:65536x65536", "more than 1024 tiles"},
                          {"mesh:1x99999999999999999999", "more than 1024 tiles"},
                          {"hypercube:two", "hypercube:N"},
                          {"hypercube:11", "more than 10 dimensions"}}) {
    EXPECT_THAT([&] { return parse_machine(bad.first); },
                ThrowsMessage<InputError>(AllOf(HasSubstr(bad.first), HasSubstr(bad.second))));
  }
}

TEST(Machine, RefusesGraphsThatRoutersCannotServe) {
  const auto star = [](unsigned leaves) {
    std::vector<Edge> edges;
    for (unsigned leaf = 1; leaf <= leaves; ++leaf) edges.push_back({0, leaf});
    return make_machine("star", leaves + 1, edges);
  };
  EXPECT_EQ(star(30).host_port(), 31);
  EXPECT_THAT([&] { star(31); }, ThrowsMessage<InputError>(HasSubstr("more than 32 ports")));
  EXPECT_THROW((void)make_machine("loop", 2, {{1, 1}}), InputError);
  EXPECT_THROW((void)make_machine("stray", 2, {{0, 2}}), InputError);
  EXPECT_THROW((void)make_machine("empty", 0, {}), InputError);
}

TEST(Machine, RefusesTilesThatCannotBeBuilt) {
  Machine machine = parse_machine("mesh:1x1");
  EXPECT_NO_THROW(check_configuration(machine));
  for (const auto& [tile, cause] : {std::pair{TileConfig{.threads = 9}, "threads is 9"},
                                    {{.memory_bytes = 48 * 1024}, "power of two"},
                                    {{.ends = 64}, "ends is 64"},
                                    {{.timers = 1}, "timers is 1"},
                                    {{.semaphores = 0}, "semaphores is 0"},
                                    {{.stages = 6}, "stages is 6"}}) {
    machine.tile = tile;
    EXPECT_THAT([&] { check_configuration(machine); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace weft::host
