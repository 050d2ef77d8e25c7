// Checks files, and verifies tools without translating them. Freestanding.
#pragma once

#include <cstdint>

#include "translator/format.hpp"

namespace weft::vp {

// Checks the header and every node. There is then at least one, and they end at `file + size`.
[[nodiscard]] Status check_file(const void* file, std::uint32_t size);

struct Verdict {
  Status status;
  std::uint32_t offset;  // From the start of the node, of the instruction or LIT at fault.
};

// The node has passed check_node.
[[nodiscard]] Verdict verify_tool(const Node& node);

}  // namespace weft::vp
