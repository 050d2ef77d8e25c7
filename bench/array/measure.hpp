// What the benchmarks' tile programs share: markers, arguments, timed streams and results.
#pragma once

#include <weft/weft.hpp>

#include <cstdio>
#include <cstdlib>

#include "marker.hpp"

namespace weft::bench {

template <Marker kMarker>
WEFT_INLINE void mark() {
  asm volatile("slti x0, x0, %0" : : "i"(kMarker) : "memory");
}

// The program's argument at `position`, which must be from `least` to `most`.
inline int argument(std::span<char*> arguments, std::size_t position, int least, int most) {
  const int value = position < arguments.size() ? std::atoi(arguments[position]) : least - 1;
  if (value < least || value > most) fail("argument %d is missing or out of range", position);
  return value;
}

inline void print_ratio(const char* metric, std::uint32_t dividend, std::uint32_t divisor,
                        const char* unit) {
  const std::uint32_t ten_thousandths = dividend % divisor * 10'000 / divisor;
  std::printf("%s %u.%04u %s\n", metric, dividend / divisor, ten_thousandths, unit);
}

// A thread issues one instruction in four cycles at best, so a stream leaves it no time to look at
// every word. Each block ends with its number, which shows up any word lost or repeated.
inline constexpr int kBlockWords = 64;

inline void send_stream(hw::End end, hw::Word blocks) {
  for (; blocks != 0; --blocks) {
#pragma unroll
    for (int i = 1; i < kBlockWords; ++i) hw::out_word(end, 0);
    hw::out_word(end, blocks);
  }
}

// Returns when the last word came.
inline Time receive_stream(hw::End end, hw::Word blocks) {
  for (; blocks != 0; --blocks) {
#pragma unroll
    for (int i = 1; i < kBlockWords; ++i) hw::in_word(end);
    if (hw::in_word(end) != blocks) fail("a stream lost its place, %d blocks from its end", blocks);
  }
  return now();
}

// Spins, since there may be fewer timers than threads.
inline void start_at(Time time) {
  if (static_cast<std::int32_t>(now() - time) > 0) fail("the set-up overran its time");
  while (static_cast<std::int32_t>(now() - time) < 0) {
  }
}

}  // namespace weft::bench
