// Sleeps for more cycles than the tiles' clock can count, and exits with 0 if it never woke early.
#include <weft/host.hpp>
#include <weft/hw.hpp>
#include <weft/tile.hpp>

void weft::start_tile() {
  constexpr hw::Word kNapCycles = 1'500'000'000;
  constexpr hw::Word kMostLateness = 100;
  if (this_tile() != 0) hw::thread_exit();
  init_tile();
  const hw::Timer timer = hw::alloc_timer();
  for (int nap = 0; nap < 3; ++nap) {
    const hw::Word deadline = hw::cycle() + kNapCycles;
    hw::timer_set(timer, deadline);
    hw::timer_wait(timer);
    if (hw::cycle() - deadline > kMostLateness) exit_now(1);
  }
  exit_now(0);
}
