// Reads and checks the container of a VPcode file: its header, its nodes and a tool's header.
// Freestanding. Nothing is copied: every view points into the caller's bytes, which must be
// aligned to four.
#pragma once

#include <cstdint>
#include <weft/spec/vp.hpp>

namespace weft::vp {

using Status = spec::VpStatus;
using NodeType = spec::VpNodeType;
using Binding = spec::VpBinding;

struct FileHeader {
  std::uint32_t magic;  // The top byte is the version.
  std::uint32_t size;   // Of the whole file.
};

// The start of a node. Its body follows, and the next node follows that.
struct Node {
  std::uint32_t checksum;  // Of the rest of the node.
  std::uint32_t size;      // With this header; a multiple of four.
  std::uint16_t type;      // A NodeType, or a user's own.
  std::uint8_t language;
  std::uint8_t form;

  [[nodiscard]] bool is(NodeType wanted) const { return type == static_cast<unsigned>(wanted); }
  [[nodiscard]] const std::uint8_t* bytes() const {
    return reinterpret_cast<const std::uint8_t*>(this);
  }
  [[nodiscard]] const std::uint8_t* body() const { return bytes() + sizeof(Node); }
  [[nodiscard]] const Node* next() const { return reinterpret_cast<const Node*>(bytes() + size); }
};

// The body of a control object. Components follow it, up to a zero word.
struct Control {
  std::uint32_t flags;
  std::uint32_t stack_size;
  std::uint32_t data_type;
  std::uint32_t data_size;
  std::uint32_t user[3];
};

// Offsets of tool names from the start of the node. There is no clean-up tool if its offset is 0.
struct Component {
  std::uint32_t tool;
  std::uint32_t cleanup;
};

// A tool node's header, decoded.
struct Tool {
  std::uint32_t stack_size;     // What its author asks for a process that starts here, or 0.
  std::uint32_t statics_size;   // Writable bytes that each process needs.
  std::uint32_t template_size;  // How many of those have initial values.
  std::uint32_t literal_size;
  std::uint32_t code_size;
  std::uint32_t label_count;
  std::uint32_t import_count;
  std::uint32_t routine_count;
  const char* name;
  const std::uint8_t* imports;
  const std::uint8_t* routines;  // One opcode each. The code follows them.
  const std::uint8_t* end;

  [[nodiscard]] const std::uint8_t* code() const { return routines + routine_count; }
  [[nodiscard]] std::uint32_t link_count() const { return import_count + routine_count; }
};

// The numbers of a tool's header, in the order in which they are stored.
inline constexpr std::uint32_t Tool::* kToolFields[] = {
    &Tool::stack_size, &Tool::statics_size, &Tool::template_size, &Tool::literal_size,
    &Tool::code_size,  &Tool::label_count,  &Tool::import_count,  &Tool::routine_count};

constexpr bool is_name_character(char letter) {
  return (letter >= 'A' && letter <= 'Z') || (letter >= '-' && letter <= '9') || letter == '_';
}

// Another tool that this one calls: an import, or the routine behind an instruction.
struct Link {
  const char* name;
  Binding binding;
};

[[nodiscard]] std::uint32_t checksum(const Node& node);

// Checks one node, of which `available` bytes are present: size, checksum, and for a control
// object that its components and their names lie inside it.
[[nodiscard]] Status check_node(const Node& node, std::uint32_t available);

// Checks the magic number, the version and the size.
[[nodiscard]] Status check_header(const FileHeader& header, std::uint32_t file_size);

[[nodiscard]] inline const Node* first_node(const void* file) {
  return reinterpret_cast<const Node*>(static_cast<const FileHeader*>(file) + 1);
}

// Decodes and checks the header of a tool node that has passed check_node.
[[nodiscard]] Status open_tool(const Node& node, Tool& tool);

// `index` is below tool.link_count().
[[nodiscard]] Link link(const Tool& tool, std::uint32_t index);

}  // namespace weft::vp
