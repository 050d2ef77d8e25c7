// Runs one program of the mix on every thread of some tiles. Arguments: TILES ROUNDS.
#include "../mix/mix.h"
#include "measure.hpp"

using namespace weft;
using namespace weft::bench;

namespace {

void run_tile(int rounds) {
  const auto worker = [rounds](std::uint32_t thread) {
    return with_stack(kMixStackBytes, [=] {
      mark<Marker::kBegin>();
      // Different data keeps the threads out of step.
      std::uint32_t seed = this_tile() << 8 | thread;
      for (int round = 0; round < rounds; ++round) {
        if (!mix_round(mix_random(&seed))) fail("round %d gave a wrong result", round);
      }
      mark<Marker::kEnd>();
    });
  };
  Group group;
  for (std::uint32_t thread = 1; thread < hw::features().threads; ++thread) {
    group.start(worker(thread));
  }
  par(worker(0));
}

}  // namespace

int main(int argc, char** argv) {
  const int tiles = argument({argv, argv + argc}, 1, 1, tile_count());
  const int rounds = argument({argv, argv + argc}, 2, 1, 1'000'000);
  Group group;
  for (int tile = 1; tile < tiles; ++tile) group.start(on(tile, run_tile, rounds));
  run_tile(rounds);
}
