// The machine's time. It starts from zero with the program, so every run gives the same answers.
#pragma once

#include <cstdint>

namespace weft::libc {

inline constexpr std::uint64_t kNanosecondsPerSecond = 1'000'000'000;

std::uint64_t nanoseconds_now();
void sleep_nanoseconds(std::uint64_t nanoseconds);

}  // namespace weft::libc
