// Runs the tile's translator on the host, to show or save what a tile would run.
#pragma once

#include <string>
#include <string_view>

#include "compiler/vp_file.hpp"
#include "translator/rv32.hpp"

namespace weft::vp {

struct NativeTool {
  Tool tool;  // Points into the node.
  rv32::Image image;
  std::uint32_t address;
  Bytes memory;  // With its links unbound.
};

// `node` is a verified tool. Throws InputError, citing `file_name`, if the result is too large.
NativeTool translate_tool(const Node& node, std::uint32_t address, std::uint32_t kernel_gate,
                          std::string_view file_name);

// Its sizes, its links and its code.
std::string to_text(const NativeTool& native);

}  // namespace weft::vp
