// The C library's clocks and sleeps.
#include "firmware/libc/clock.hpp"

#include <sys/time.h>
#include <unistd.h>
#include <weft/host.hpp>
#include <weft/timer.hpp>

#include <ctime>

#include "firmware/libc/export.hpp"

namespace weft::libc {
namespace {

// The tile's own counter wraps, so the host keeps the count.
struct Reading {
  Reading() {
    HostCall call{Service::kClock};
    hertz = call.result();
    call.read(&cycles, sizeof cycles);
  }

  std::uint64_t hertz;
  std::uint64_t cycles = 0;
};

// value * multiplier / divisor, with no overflow on the way.
std::uint64_t scale(std::uint64_t value, std::uint64_t multiplier, std::uint64_t divisor) {
  const std::uint64_t whole = value / divisor;
  return whole * multiplier + (value - whole * divisor) * multiplier / divisor;
}

}  // namespace

std::uint64_t nanoseconds_now() {
  const Reading now;
  return scale(now.cycles, kNanosecondsPerSecond, now.hertz);
}

void sleep_nanoseconds(std::uint64_t nanoseconds) {
  delay(scale(nanoseconds, Reading{}.hertz, kNanosecondsPerSecond) + 1);
}

WEFT_LIBC int clock_gettime(clockid_t /*clock*/, timespec* time) {
  const std::uint64_t now = nanoseconds_now();
  time->tv_sec = static_cast<time_t>(now / kNanosecondsPerSecond);
  time->tv_nsec = static_cast<long>(now - time->tv_sec * kNanosecondsPerSecond);
  return 0;
}

WEFT_LIBC int timespec_get(timespec* time, int base) {
  clock_gettime(CLOCK_REALTIME, time);
  return base;
}

WEFT_LIBC int gettimeofday(timeval* time, void* /*zone*/) {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  *time = {.tv_sec = now.tv_sec, .tv_usec = now.tv_nsec / 1000};
  return 0;
}

WEFT_LIBC clock_t clock() { return nanoseconds_now() / (kNanosecondsPerSecond / CLOCKS_PER_SEC); }

WEFT_LIBC int nanosleep(const timespec* length, timespec* /*remaining*/) {
  sleep_nanoseconds(length->tv_sec * kNanosecondsPerSecond + length->tv_nsec);
  return 0;
}

WEFT_LIBC int usleep(useconds_t microseconds) {
  sleep_nanoseconds(microseconds * std::uint64_t{1000});
  return 0;
}

WEFT_LIBC unsigned sleep(unsigned seconds) {
  sleep_nanoseconds(seconds * kNanosecondsPerSecond);
  return 0;
}

}  // namespace weft::libc
