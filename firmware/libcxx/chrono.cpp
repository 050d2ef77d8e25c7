// std::chrono's clocks, which both read the machine's time.
#include <chrono>
#include <thread>

#include "firmware/libc/clock.hpp"

_LIBCPP_BEGIN_NAMESPACE_STD

void __libcpp_thread_sleep_for(const chrono::nanoseconds& length) {
  if (length.count() > 0) weft::libc::sleep_nanoseconds(length.count());
}

void this_thread::sleep_for(const chrono::nanoseconds& length) {
  __libcpp_thread_sleep_for(length);
}

namespace chrono {

steady_clock::time_point steady_clock::now() noexcept {
  return time_point{nanoseconds{weft::libc::nanoseconds_now()}};
}

system_clock::time_point system_clock::now() noexcept {
  return time_point{duration_cast<duration>(steady_clock::now().time_since_epoch())};
}

time_t system_clock::to_time_t(const time_point& time) noexcept {
  return duration_cast<seconds>(time.time_since_epoch()).count();
}

system_clock::time_point system_clock::from_time_t(time_t time) noexcept {
  return time_point{seconds{time}};
}

}  // namespace chrono

_LIBCPP_END_NAMESPACE_STD
