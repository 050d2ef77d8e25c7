// Timers, which count the cycles of the machine's clock.
#pragma once

#include <weft/tile.hpp>

#include <cstdint>
#include <utility>

namespace weft {

// A reading of the clock. It wraps, so compare times by subtracting them.
using Time = std::uint32_t;

// The same on every tile.
WEFT_INLINE Time now() { return hw::cycle(); }

// Sole owner of a hardware timer, and a source of events.
class Timer {
 public:
  // Fails if the tile has none left.
  Timer() {
    if (handle_ == hw::Timer::kNone) {
      fail("out of timers: all %d are in use", static_cast<int>(hw::features().timers));
    }
  }
  Timer(Timer&& other) noexcept : handle_{std::exchange(other.handle_, hw::Timer::kNone)} {}
  Timer& operator=(Timer&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Timer() {
    if (handle_ != hw::Timer::kNone) hw::free(handle_);
  }

  // Makes it ready from `time` on, which is less than 2^31 cycles away.
  void set(Time time) { hw::timer_set(handle_, time); }
  void clear() { hw::timer_clear(handle_); }
  // Waits until it is ready. Traps if it is not set.
  void wait() { hw::timer_wait(handle_); }
  void wait_until(Time time) {
    set(time);
    wait();
  }

  [[nodiscard]] hw::Timer handle() const { return handle_; }

 private:
  hw::Timer handle_ = hw::alloc_timer();
};

// Waits for at least that many cycles. Takes a timer meanwhile.
void delay(std::uint64_t cycles);

}  // namespace weft
