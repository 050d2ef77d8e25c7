// Tools: fetched from the host by name, translated here, and kept once on a tile.
#pragma once

#include "kernel/port.hpp"
#include "translator/format.hpp"

namespace weft::kernel {

// Invariant: a tool stays while it has users, or a tool that stays links to it.
struct Tool {
  Tool* next;
  const char* name;    // Follows this record.
  std::uint8_t* code;  // Null until it is translated.
  backend::Image image;
  Word stack_size;
  Word users;
  Tool** links;
  Word link_count;
  bool bound;
  bool needed;  // Only while flushing.
};

inline Tool* resident_tools;

// The first node of what the host has under a name, checked, in a block that the caller releases.
// Call without the lock. Fails the program if the node is missing or damaged.
[[nodiscard]] vp::Node* fetch_node(const char* name);

// Counts a user of a tool, after loading it and all that it links to. Releases the lock meanwhile.
// Fails the program if any of them is missing or malformed, or does not fit.
[[nodiscard]] Tool& open_tool(const char* name);
// The tool stays until its memory is wanted.
void close_tool(Tool& tool);

// Frees the tools that nothing needs. False if none has fallen out of use since the last time.
bool flush_tools();

}  // namespace weft::kernel
