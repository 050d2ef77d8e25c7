// Verifies a tool without translating it: the shared front end, with a back end that does nothing.
#pragma once

#include <cstdint>

#include "translator/format.hpp"

namespace weft::vp {

struct Verdict {
  Status status;
  std::uint32_t offset;  // From the start of the node, of the instruction or LIT at fault.
};

// The node has passed check_node.
[[nodiscard]] Verdict verify_tool(const Node& node);

}  // namespace weft::vp
