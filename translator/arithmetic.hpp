// What each arithmetic instruction means, in the host's own arithmetic.
#pragma once

#include <cstdint>

#include "translator/opcodes.hpp"

namespace weft::vp {

// The result of a copy, binary, unary, wide or routine instruction, or whether a branch is taken.
// Values are bit patterns; one that is not a pair has zeros above it, and its result may not.
std::uint64_t evaluate(Op op, std::uint64_t a, std::uint64_t b);

}  // namespace weft::vp
