// Finds the calls that led to where a thread has stopped.
#pragma once

#include <cstdint>
#include <vector>

#include "host/control.hpp"

struct Elf;

namespace weft::host {

// An address within each call that the parked thread is in, innermost first. The list ends early at
// an interrupt, where the image has no call-frame information, and where the stack is damaged.
std::vector<std::uint32_t> find_calls(Elf& image, Control& control, unsigned thread,
                                      std::uint32_t pc);

}  // namespace weft::host
