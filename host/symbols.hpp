// Names the place in a program that an address belongs to.
#pragma once

#include <cstdint>
#include <string>

struct Elf;

namespace weft::host {

// The function that holds `address`, then "(FILE:LINE)" if there is debugging information. Empty if
// no function holds it.
std::string locate(Elf& elf, std::uint32_t address);

}  // namespace weft::host
