// Waiting for whichever of several sources is ready, and taking a source as an interrupt.
//
// A source is a Receiver, a Server or a Timer. A Receiver is also ready once its channel closes.
#pragma once

#include <weft/hw.hpp>

#include <utility>

namespace weft {

template <typename T>
concept EventSource = requires(const T& source) {
  { source.handle() } -> hw::Source;
};

namespace detail {

template <hw::Source Handle>
struct Guarded {
  [[nodiscard]] Handle handle() const { return source; }
  Handle source;
  bool guard;
};

WEFT_INLINE void enable(const EventSource auto& source) { hw::event_enable(source.handle()); }
template <typename Handle>
WEFT_INLINE void enable(const Guarded<Handle>& source) {
  if (source.guard) hw::event_enable(source.handle());
}

// Disables the sources again, and gives the position of the one with this handle.
WEFT_INLINE int conclude(hw::Word handle, const EventSource auto&... sources) {
  hw::event_clear();
  int position = 0;
  const bool found =
      ((static_cast<hw::Word>(sources.handle()) == handle || (++position, false)) || ...);
  return found && handle != 0 ? position : -1;
}

// One of a thread's interrupts.
class InterruptEntry {
 public:
  InterruptEntry(const InterruptEntry&) = delete;
  InterruptEntry& operator=(const InterruptEntry&) = delete;

  // Runs the calling thread's handler for that source.
  static void take(spec::Resource kind, hw::Word index);

 protected:
  using Run = void (*)(InterruptEntry&);

  InterruptEntry(hw::Source auto source, Run run)
      : source_{static_cast<hw::Word>(source)}, run_{run} {}
  ~InterruptEntry() = default;
  void attach();
  void detach();

 private:
  hw::Word source_;
  Run run_;
  InterruptEntry* next_ = nullptr;
};

}  // namespace detail

// A source that counts only if `guard` is true.
WEFT_INLINE auto when(bool guard, const EventSource auto& source) {
  return detail::Guarded<decltype(source.handle())>{source.handle(), guard};
}

// Waits for a source to be ready, and gives its position among the arguments. It takes nothing
// from the source. Among several, timers win, then the end with the lowest index.
WEFT_INLINE int wait_any(const EventSource auto&... sources) {
  (detail::enable(sources), ...);
  return detail::conclude(hw::event_select(), sources...);
}

// The same, but gives -1 at once if none is ready.
WEFT_INLINE int poll_any(const EventSource auto&... sources) {
  (detail::enable(sources), ...);
  return detail::conclude(hw::event_poll(), sources...);
}

// While it lives, `handler` interrupts the thread that made it whenever the source is ready. The
// handler runs on that thread's stack, and must leave the source not ready: it receives the value,
// sets or clears the timer, or calls hw::event_interrupt(source.handle(), false).
template <typename Handler>
class [[nodiscard]] Interrupt : detail::InterruptEntry {
 public:
  Interrupt(const EventSource auto& source, Handler handler)
      : InterruptEntry{source.handle(),
                       [](InterruptEntry& self) { static_cast<Interrupt&>(self).handler_(); }},
        handler_{std::move(handler)} {
    attach();
  }
  ~Interrupt() { detach(); }

 private:
  Handler handler_;
};

}  // namespace weft
