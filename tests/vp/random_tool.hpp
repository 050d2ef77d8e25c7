// Random programs that use every instruction, always end, and never let an address reach a result.
#pragma once

#include "compiler/vp_file.hpp"

namespace weft::vp::testing {

// The file's first tool logs its results in its statics, and writes them out through LIB/WRITE.
Bytes random_program(unsigned seed);

}  // namespace weft::vp::testing
