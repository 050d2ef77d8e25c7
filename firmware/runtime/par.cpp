// Gives branches their stacks and threads, and waits for them.
#include <weft/par.hpp>

#include "firmware/runtime/heap.hpp"
#include "firmware/runtime/stack.hpp"
#include "firmware/runtime/state.hpp"

namespace weft {
namespace detail {
namespace {

// A sixteenth of the memory that the image leaves, within bounds.
std::size_t default_stack_bytes() {
  constexpr std::size_t kLeast = 768;
  constexpr std::size_t kMost = 4096;
  const std::size_t share =
      (spec::kMemoryBase + memory_bytes() - reinterpret_cast<std::uintptr_t>(__heap_start)) / 16;
  return share < kLeast ? kLeast : share > kMost ? kMost : share;
}

// Above the stack that was asked for: the runtime's own frames and the thread-local variables.
std::size_t overhead_bytes() { return 48 + runtime::thread_local_bytes(); }

[[noreturn]] void enter_thread(Frame* frame) {
  asm volatile(".cfi_undefined ra");  // Ends a list of callers here.
  hw::set_stack_limit(frame->stack_limit);
  runtime::init_thread_locals(__builtin_alloca(runtime::thread_local_bytes()));
  frame->run(frame->closure());
  if (runtime::run_thread_exit_handlers != nullptr) runtime::run_thread_exit_handlers();
  hw::thread_exit();
}

}  // namespace

Frame* Frame::make(Run run, std::size_t closure_bytes, std::size_t stack_bytes,
                   std::size_t spare_bytes) {
  using runtime::kStackAlignment;
  using runtime::round_up;
  if (stack_bytes == kDefaultStack) stack_bytes = default_stack_bytes();
  const std::size_t head = round_up(sizeof(Frame) + closure_bytes, kStackAlignment);
  const std::size_t stack = round_up(stack_bytes + spare_bytes + overhead_bytes(), kStackAlignment);
  const std::size_t slack = kStackAlignment - runtime::kHeapAlignment;
  void* memory = stack_bytes < memory_bytes() ? runtime::allocate(slack + head + stack) : nullptr;
  if (memory == nullptr) fail("out of memory for a stack of %d bytes", stack_bytes);
  runtime::count_stack();

  const hw::Word base = round_up(reinterpret_cast<hw::Word>(memory), kStackAlignment);
  return new (reinterpret_cast<void*>(base))
      Frame{run, memory, base + head, base + head + stack, hw::Thread::kNone, nullptr};
}

void Frame::destroy() {
  runtime::release(memory);
  runtime::uncount_stack();
}

void Frame::start() {
  thread = hw::alloc_thread();
  if (thread == hw::Thread::kNone) {
    fail("out of threads: all %d are in use", static_cast<int>(hw::features().threads));
  }
  hw::thread_put<hw::Register::kSp>(thread, stack_top);
  hw::thread_put<hw::Register::kA0>(thread, this);
  hw::thread_start(thread, enter_thread);
}

void Frame::run_here() {
  runtime::call_on_stack(closure(), run, stack_limit, stack_top);
  destroy();
}

}  // namespace detail

void Group::add(detail::Frame* frame) {
  frame->next = std::exchange(frames_, frame);
  frame->start();
}

hw::End Group::expect_remote() {
  if (remote_branches_++ == 0) {
    finished_ = End::allocate();
    hw::end_serve(finished_.handle());
  }
  return finished_.handle();
}

void Group::join() {
  for (; remote_branches_ != 0; --remote_branches_) {
    hw::end_peek(finished_.handle());
    hw::end_serve(finished_.handle());
  }
  finished_ = {};
  while (frames_ != nullptr) {
    hw::thread_join(frames_->thread);
    std::exchange(frames_, frames_->next)->destroy();
  }
}

}  // namespace weft
