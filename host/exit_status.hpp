// The exit statuses of `weft` that are not the program's own.
#pragma once

namespace weft::host {

inline constexpr int kTrapStatus = 120;
inline constexpr int kDeadlockStatus = 121;
inline constexpr int kCycleLimitStatus = 124;
inline constexpr int kBadInputStatus = 125;
inline constexpr int kInterruptedStatus = 130;

}  // namespace weft::host
