// Starts jobs on other tiles, and takes those that are sent to this one.
//
// Each tile has a server end for jobs, which thread 0 serves: directly while it is idle, when it
// also runs the job, and otherwise by interrupt, when it starts a thread. So no thread is kept in
// reserve. A client that closes its link without a request asks the tile to flush its streams.
#include <weft/on.hpp>

#include "firmware/runtime/stack.hpp"
#include "firmware/runtime/state.hpp"

namespace weft {
namespace {

using detail::Frame;

// A request is one word, so that a handler never waits for a client, which may itself be
// interrupted. The reply is the end on which the job listens.
struct Request {
  static constexpr std::size_t kStackUnit = runtime::kStackAlignment;
  static constexpr std::size_t kMostStack = ((1 << 14) - 1) * kStackUnit;

  hw::Word job_halfword : 18;  // From the base of memory.
  hw::Word stack_units : 14;
};

struct Accepted {
  detail::Job job;
  hw::End link;
  std::size_t stack_bytes;
};

hw::End dispatcher;

Accepted accept() {
  const auto request = __builtin_bit_cast(Request, hw::in_word(dispatcher));
  const hw::End link = End::allocate_handle();
  hw::end_listen(link);
  hw::out_word(dispatcher, static_cast<hw::Word>(link));
  hw::end_close(dispatcher);
  hw::end_serve(dispatcher);
  return {reinterpret_cast<detail::Job>(spec::kMemoryBase + 2 * request.job_halfword), link,
          request.stack_units * Request::kStackUnit};
}

void flush_and_serve_next() {
  if (runtime::flush_streams != nullptr) runtime::flush_streams();
  hw::end_serve(dispatcher);
}

// Gives false if the tile is still starting, or its thread 0 takes no interrupt for a long time.
bool ask_to_flush(int tile) {
  constexpr hw::Word kPatienceCycles = 1'000'000;
  const End end = End::allocate();
  hw::end_connect(end.handle(), hw::end_at(tile, hw::fields(dispatcher).index));
  for (const hw::Word start = hw::cycle(); hw::cycle() - start < kPatienceCycles;) {
    const spec::Link link = hw::end_status(end.handle()).link;
    if (link == spec::Link::kRefused) break;
    if (link != spec::Link::kLinked) continue;
    hw::end_close(end.handle());
    return true;
  }
  return false;
}

// Returns when the job's parent is waiting for it. Freeing the link then lets the parent go on, so
// the caller first gives back whatever the parent's next job may need.
void run(const Accepted& accepted) {
  const hw::End finished{hw::in_word(accepted.link)};
  accepted.job(accepted.link);
  if (runtime::run_thread_exit_handlers != nullptr) runtime::run_thread_exit_handlers();
  if (runtime::flush_streams != nullptr) runtime::flush_streams();
  hw::end_close(accepted.link);
  hw::end_connect(accepted.link, finished);
  hw::end_settle(accepted.link);
}

// A thread cannot stand on the stack that it frees, so it leaves from this one, under the lock.
alignas(runtime::kStackAlignment) char leaving_stack[192];

[[noreturn]] void leave(void* closure) {
  const hw::End link = static_cast<Accepted*>(closure)->link;
  (static_cast<Frame*>(closure) - 1)->destroy();
  hw::free(hw::this_thread());
  runtime::unlock_tile();
  hw::free(link);
  hw::thread_exit();
}

void run_and_leave(void* closure) {
  run(*static_cast<Accepted*>(closure));
  runtime::lock_tile();
  const auto limit = reinterpret_cast<hw::Word>(leaving_stack);
  runtime::call_on_stack(closure, leave, limit, limit + sizeof leaving_stack);
}

[[gnu::interrupt]] void on_request() {
  if (hw::end_peek(dispatcher) == spec::Token::kClosed) return flush_and_serve_next();
  const Accepted accepted = accept();
  Frame* frame = Frame::make(run_and_leave, sizeof accepted, accepted.stack_bytes);
  new (frame->closure()) Accepted{accepted};
  frame->start();
}

}  // namespace

// The host knows this name: a thread that waits here is no part of a deadlock. Gives true for a
// job, and false for a flush.
extern "C" [[gnu::noinline]] bool weft_idle(hw::End end) {
  return hw::end_peek(end) != spec::Token::kClosed;
}

hw::End runtime::open_dispatcher() {
  const hw::End end = hw::alloc_end();
  hw::end_serve(end);
  while (this_tile() != 0 && !weft_idle(end)) hw::end_serve(end);
  return end;
}

void runtime::dispatch_by_interrupt(hw::End end) {
  dispatcher = end;
  hw::event_vector(end, on_request);
  hw::event_interrupt(end);
  hw::enable_interrupts();
}

void runtime::dispatch_for_ever(hw::End end) {
  dispatcher = end;
  run_constructors();
  for (;;) {
    const Accepted accepted = accept();
    dispatch_by_interrupt(end);
    detail::run_here(with_stack(accepted.stack_bytes, [&] { run(accepted); }));
    hw::disable_interrupts();
    hw::free(accepted.link);
    init_thread_locals(__builtin_thread_pointer());  // Each job is a new thread.
    while (!weft_idle(end)) flush_and_serve_next();
  }
}

void runtime::flush_other_tiles() {
  if (tile.main_returned) return;
  for (int other = 0; other < tile_count(); ++other) {
    // A tile admits the second request only when it has carried out the first.
    if (other != this_tile() && ask_to_flush(other)) ask_to_flush(other);
  }
}

End detail::start_job(int tile, Job job, std::size_t stack_bytes, hw::End finished) {
  if (tile < 0 || tile >= tile_count()) fail("weft::on: this machine has no tile %d", tile);
  if (stack_bytes > Request::kMostStack) fail("out of memory for a stack of %d bytes", stack_bytes);
  End end = End::allocate();
  const hw::End link = end.handle();
  // A claim is refused only while that tile is still starting.
  do {
    hw::end_connect(link, hw::end_at(tile, hw::fields(dispatcher).index));
  } while (hw::end_settle(link).link != spec::Link::kLinked);

  const Request request{(reinterpret_cast<hw::Word>(job) - spec::kMemoryBase) / 2,
                        (stack_bytes + Request::kStackUnit - 1) / Request::kStackUnit};
  hw::out_word(link, __builtin_bit_cast(hw::Word, request));
  const hw::End listener{hw::in_word(link)};
  hw::end_close(link);
  hw::end_connect(link, listener);
  hw::out_word(link, static_cast<hw::Word>(finished));
  return end;
}

}  // namespace weft
