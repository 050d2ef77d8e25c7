// Brings up one tile's kernel, and on tile 0 opens the program's first process.
#include <cstring>

#include "kernel/balance.hpp"
#include "kernel/failure.hpp"
#include "kernel/lock.hpp"
#include "kernel/names.hpp"

namespace weft::kernel {
namespace {

// A program starts in its first node: a tool, or a control object that names one.
void open_program() {
  vp::Node* node = fetch_node("");
  const Locked locked;
  const char* name = nullptr;
  Word stack_size = 0;
  if (node->is(vp::NodeType::kControl)) {
    const auto* control = reinterpret_cast<const vp::Control*>(node->body());
    const auto* component = reinterpret_cast<const vp::Component*>(control + 1);
    if (component->tool != 0 && component->cleanup == 0 && component[1].tool == 0) {
      name = reinterpret_cast<const char*>(node->bytes() + component->tool);
    }
    stack_size = control->stack_size;
  } else if (vp::Tool tool; vp::open_tool(*node, tool) == vp::Status::kOk) {
    name = tool.name;
  }
  if (name == nullptr) fail(Error::kBadProgram);
  // The node goes first, or the job would split the heap for as long as the program runs.
  Name first;
  std::memcpy(first.text, name, std::strlen(name) + 1);
  heap::release(node);
  Job* job = create_job(0, first.text, 0, first.text);
  if (job == nullptr || start_process(*job) == 0)
    fail(Error::kNoMemory, sizeof(Process), first.text);
  job->stack_size = stack_size;
}

}  // namespace

void boot(std::uint8_t* heap, Word heap_bytes) {
  heap::init(heap, heap_bytes);
  find_neighbours();
  if (port::tile() == 0) open_program();
}

}  // namespace weft::kernel
