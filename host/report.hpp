// Reports on a stopped program. They park the threads of every tile that they look at.
#pragma once

#include <span>
#include <string>

#include "host/control.hpp"
#include "host/image.hpp"

namespace weft::host {

struct Verdict {
  int status = 0;
  std::string message;  // Empty when the status is the program's own.
};

// A line for each thread of this tile that has trapped.
Verdict report_traps(Control& control, const Image& image);

// An indented line for each thread of the machine, each after a line break. Tiles whose threads do
// the same share a line.
std::string report_threads(std::span<Control> controls, const Image& image);

}  // namespace weft::host
