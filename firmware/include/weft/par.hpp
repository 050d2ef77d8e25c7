// Running branches at the same time, each on a hardware thread.
#pragma once

#include <weft/end.hpp>

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace weft {
namespace detail {

inline constexpr std::size_t kDefaultStack = 0;
// What thread 0 needs to start a job for another tile, on whatever stack it is then using.
inline constexpr std::size_t kInterruptStack = 256;

// The head of a heap block that also holds a branch's closure and, above that, its stack.
struct alignas(16) Frame {
  using Run = void (*)(void* closure);

  // Fails if there is no memory.
  static Frame* make(Run run, std::size_t closure_bytes, std::size_t stack_bytes,
                     std::size_t spare_bytes = 0);
  void destroy();
  void* closure() { return this + 1; }
  // Runs it on a new thread, or fails if there is none.
  void start();
  // Runs it on the calling thread.
  void run_here();

  Run run;
  void* memory;
  hw::Word stack_limit;
  hw::Word stack_top;
  hw::Thread thread;
  Frame* next;
};

// Moves the closure into a frame. It is destroyed as soon as it has run, which closes its channels.
template <typename Closure>
Frame* make_frame(Closure&& closure, std::size_t stack_bytes, std::size_t spare_bytes = 0) {
  using Stored = std::decay_t<Closure>;
  static_assert(std::is_invocable_v<Stored&>, "weft: a branch must be callable with no arguments");
  static_assert(alignof(Stored) <= alignof(Frame),
                "weft: capture over-aligned values by reference");
  const auto run = [](void* stored) {
    (*static_cast<Stored*>(stored))();
    static_cast<Stored*>(stored)->~Stored();
  };
  Frame* frame = Frame::make(run, sizeof(Stored), stack_bytes, spare_bytes);
  new (frame->closure()) Stored{std::forward<Closure>(closure)};
  return frame;
}

template <typename Branch>
struct Sized {
  std::size_t stack_bytes;
  Branch branch;
};

// What `on` makes.
template <typename T>
concept Remote = std::remove_cvref_t<T>::kRemote;

template <typename T>
inline constexpr bool kRunsElsewhere = Remote<T>;
template <typename T>
inline constexpr bool kRunsElsewhere<Sized<T>> = Remote<T>;

template <typename Branch>
void run_here(Branch branch) {
  static_assert(std::is_invocable_v<Branch&>, "weft: a branch must be callable with no arguments");
  branch();
}

template <typename Branch>
void run_here(Sized<Branch> sized) {
  if (sized.stack_bytes == kDefaultStack) return run_here(std::move(sized.branch));
  make_frame(std::move(sized.branch), sized.stack_bytes, kInterruptStack)->run_here();
}

}  // namespace detail

// The branch, with a stack of that many bytes.
template <typename Branch>
[[nodiscard]] detail::Sized<std::decay_t<Branch>> with_stack(std::size_t bytes, Branch&& branch) {
  return {bytes, std::forward<Branch>(branch)};
}

// Any number of branches, started one at a time and all finished before the group is gone. A branch
// keeps its thread and stack until then.
class Group {
 public:
  Group() = default;
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;
  ~Group() { join(); }

  // Takes a callable, or the result of `on` or `with_stack`.
  template <typename Branch>
  void start(Branch branch) {
    start(detail::Sized<Branch>{detail::kDefaultStack, std::move(branch)});
  }

  template <typename Branch>
  void start(detail::Sized<Branch> sized) {
    if constexpr (detail::Remote<Branch>) {
      sized.branch.launch(expect_remote(), sized.stack_bytes);
    } else {
      add(detail::make_frame(std::move(sized.branch), sized.stack_bytes));
    }
  }

  // Waits for every branch started so far.
  void join();

 private:
  void add(detail::Frame* frame);
  hw::End expect_remote();

  detail::Frame* frames_ = nullptr;
  // Each remote branch claims this server end when it finishes.
  End finished_;
  int remote_branches_ = 0;
};

// Runs the branches at the same time, and returns when all have finished. The calling thread runs
// the last of those that stay on this tile.
template <typename... Branches>
void par(Branches... branches) {
  constexpr int kHere = [] {
    int last = -1;
    int position = 0;
    ((last = detail::kRunsElsewhere<Branches> ? last : position, ++position), ...);
    return last;
  }();
  Group group;
  [&]<int... kPosition>(std::integer_sequence<int, kPosition...>) {
    (
        [&] {
          if constexpr (kPosition != kHere) group.start(std::move(branches));
        }(),
        ...);
    (
        [&] {
          if constexpr (kPosition == kHere) detail::run_here(std::move(branches));
        }(),
        ...);
  }(std::make_integer_sequence<int, sizeof...(Branches)>{});
}

}  // namespace weft
