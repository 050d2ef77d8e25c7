// The error that every host-side part throws for bad input or usage.
#pragma once

#include <stdexcept>

namespace weft {

// Its text is `FILE:LINE: cause`, as far as a file and a line apply. `weft` exits with status 125.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace weft
