// Turns VPcode back into VPASM.
#pragma once

#include <string>

#include "compiler/vp_file.hpp"

namespace weft::vp {

// Source that assembles to exactly this verified file.
std::string disassemble(const Bytes& file);

}  // namespace weft::vp
