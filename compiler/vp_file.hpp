// Whole VPcode files on the host: putting them together, and verifying them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "translator/format.hpp"

namespace weft::vp {

using Bytes = std::vector<std::uint8_t>;

void append_little_endian(Bytes& bytes, std::uint64_t value, unsigned size);

// Pads the body to a multiple of four and puts a header before it.
Bytes make_node(NodeType type, std::uint8_t language, std::uint8_t form, const Bytes& body);
Bytes make_file(std::span<const Bytes> nodes);

// Checks the container and verifies every VPcode tool in it. Throws InputError, citing `name`.
void verify_file(const Bytes& file, std::string_view name);

// The same, for what has been read from a file.
Bytes verified_file(std::string_view contents, std::string_view name);

// For writing to one.
[[nodiscard]] inline std::string_view as_contents(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// The nodes of a verified file.
std::vector<const Node*> nodes_of(const Bytes& file);

// Its VPcode tools of this name, in any letter case; or all of them, if the name is empty.
std::vector<const Node*> find_tools(const Bytes& file, const std::string& name = {});

[[nodiscard]] inline const Node& as_node(const Bytes& node) {
  return *reinterpret_cast<const Node*>(node.data());
}

[[nodiscard]] inline bool holds_vpcode(const Node& node) {
  return node.is(NodeType::kTool) && node.language == spec::kVpLanguage;
}

}  // namespace weft::vp
