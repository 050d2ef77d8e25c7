// The values of the hint `slti x0, x0, N`, which does nothing, but which the host sees in a trace.
#pragma once

namespace weft::bench {

enum class Marker { kBegin = 1, kEnd, kBeforeOutput, kBeforeInput };

}  // namespace weft::bench
