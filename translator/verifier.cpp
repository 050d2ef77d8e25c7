// Verifying is translating with a back end that only notes where the front end has got to.
#include "translator/verifier.hpp"

#include "translator/front_end.hpp"

namespace weft::vp {
namespace {

struct Tracker {
  const std::uint8_t* position;

  static unsigned map_register(unsigned number) { return number; }
  static constexpr std::uint8_t select(Op /*op*/) { return 0; }
  bool has_room(const std::uint8_t* at) {
    position = at;
    return true;
  }
  void define_label(auto...) {}
  void copy(auto...) {}
  void binary(auto...) {}
  void unary(auto...) {}
  void access(auto...) {}
  void push(auto...) {}
  void pop(auto...) {}
  void branch(auto...) {}
  void to_label(auto...) {}
  void to_register(auto...) {}
  void to_link(auto...) {}
  void address(auto...) {}
  void wide(auto...) {}
  void routine(auto...) {}
  void tao(auto...) {}
  void trap() {}
  void data(auto...) {}
  bool data_address(auto...) { return true; }
};

}  // namespace

Status check_file(const void* file, std::uint32_t size) {
  if (size < sizeof(FileHeader)) return Status::kNotVpcode;
  if (const Status status = check_header(*static_cast<const FileHeader*>(file), size);
      status != Status::kOk) {
    return status;
  }
  std::uint32_t left = size - sizeof(FileHeader);
  for (const Node* node = first_node(file);; node = node->next()) {
    if (const Status status = check_node(*node, left); status != Status::kOk) return status;
    left -= node->size;
    if (left == 0) return Status::kOk;
  }
}

Verdict verify_tool(const Node& node) {
  Tool tool{};
  Tracker tracker{node.bytes()};
  Status status = open_tool(node, tool);
  if (status == Status::kOk) status = walk(tool, tracker);
  return {status, static_cast<std::uint32_t>(tracker.position - node.bytes())};
}

}  // namespace weft::vp
