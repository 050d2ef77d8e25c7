// Puts VPcode files together and reports what is wrong with them.
#include "compiler/vp_file.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <bit>
#include <weft/spec/error.hpp>

#include "translator/verifier.hpp"

namespace weft::vp {

static_assert(std::endian::native == std::endian::little, "headers are read in place");

void append_little_endian(Bytes& bytes, std::uint64_t value, unsigned size) {
  for (unsigned i = 0; i < size; ++i) bytes.push_back(value >> 8 * i);
}

Bytes make_node(NodeType type, std::uint8_t language, std::uint8_t form, const Bytes& body) {
  Bytes bytes(sizeof(Node));
  bytes.insert(bytes.end(), body.begin(), body.end());
  bytes.resize((bytes.size() + 3) / 4 * 4);
  Node& node = *reinterpret_cast<Node*>(bytes.data());
  node = {0, static_cast<std::uint32_t>(bytes.size()), static_cast<std::uint16_t>(type), language,
          form};
  node.checksum = checksum(node);
  return bytes;
}

Bytes make_file(std::span<const Bytes> nodes) {
  Bytes file(sizeof(FileHeader));
  for (const Bytes& node : nodes) file.insert(file.end(), node.begin(), node.end());
  *reinterpret_cast<FileHeader*>(file.data()) = {spec::kVpMagic | spec::kVpVersion << 24U,
                                                 static_cast<std::uint32_t>(file.size())};
  return file;
}

void verify_file(const Bytes& file, std::string_view name) {
  if (const Status status = check_file(file.data(), file.size()); status != Status::kOk) {
    throw InputError{fmt::format("{}: {}", name, describe(status)->doc)};
  }
  for (const Node* node : nodes_of(file)) {
    if (!holds_vpcode(*node)) continue;
    const Verdict verdict = verify_tool(*node);
    if (verdict.status == Status::kOk) continue;
    throw InputError{fmt::format("{}: at byte {}: {}", name,
                                 node->bytes() - file.data() + verdict.offset,
                                 describe(verdict.status)->doc)};
  }
}

Bytes verified_file(std::string_view contents, std::string_view name) {
  Bytes file(contents.begin(), contents.end());
  verify_file(file, name);
  return file;
}

std::vector<const Node*> nodes_of(const Bytes& file) {
  std::vector<const Node*> nodes;
  for (const Node* node = first_node(file.data()); node->bytes() != file.data() + file.size();
       node = node->next()) {
    nodes.push_back(node);
  }
  return nodes;
}

std::vector<const Node*> find_tools(const Bytes& file, const std::string& name) {
  std::vector<const Node*> tools = nodes_of(file);
  std::erase_if(tools, [&](const Node* node) {
    return !holds_vpcode(*node) ||
           (!name.empty() &&
            strcasecmp(reinterpret_cast<const char*>(node->body()), name.c_str()) != 0);
  });
  return tools;
}

}  // namespace weft::vp
