// Delays that may be longer than a timer's range.
#include <weft/timer.hpp>

namespace weft {

void delay(std::uint64_t cycles) {
  constexpr Time kLongestStep = 1U << 30;
  Time deadline = now();
  Timer timer;
  while (cycles != 0) {
    const Time step = cycles < kLongestStep ? static_cast<Time>(cycles) : kLongestStep;
    cycles -= step;
    deadline += step;
    timer.wait_until(deadline);
  }
}

}  // namespace weft
