// The kernel's port to a tile: one receiver, one courier, and a worker on every other thread.
#include "kernel/port.hpp"

#include <algorithm>
#include <weft/detail/words.hpp>
#include <weft/spec/kernel.hpp>
#include <weft/tile.hpp>

#include "kernel/failure.hpp"
#include "kernel/tile/stacks.h"

// In switch.S.
extern "C" {
void weft_call_gate();
void weft_exit_gate();
void weft_slice_gate();
[[noreturn]] void weft_resume(weft::kernel::port::Context* context);
}

namespace weft::kernel::port {
namespace {

constexpr Word kServiceThreads = 2;
constexpr Word kLeastEnds = 8;
constexpr Word kLeastSemaphores = 4;

hw::End server_end;
hw::End bell_push;  // Linked to `bell`, since the semaphores are all in use.
hw::End bell;
hw::Semaphore kernel_lock;
hw::Semaphore work;
Word busy_threads;
Word memory_size;

// A worker's mscratch points at this, just below its stack.
struct alignas(WEFT_WORKER_RECORD) Worker {
  hw::Timer timer;
};
static_assert(sizeof(Worker) == WEFT_WORKER_RECORD);

Worker& this_worker() { return *reinterpret_cast<Worker*>(hw::read<hw::Csr::kMscratch>()); }

void enter_thread(Word lowest) {
  hw::write<hw::Csr::kMtvec>(0);
  hw::write<hw::Csr::kMscratch>(lowest - sizeof(Worker));
  hw::set_stack_limit(lowest);
}

void courier_thread(Word lowest) {
  enter_thread(lowest);
  run_courier();
}

void worker_thread(Word lowest) {
  enter_thread(lowest);
  const hw::Timer timer = this_worker().timer = hw::alloc_timer();
  hw::event_vector(timer, weft_slice_gate);
  hw::event_interrupt(timer);
  weft_resume(start_worker());
}

void start_thread(void (*body)(Word), Word lowest, Word stack_bytes) {
  Word global_pointer = 0;
  asm("mv %0, gp" : "=r"(global_pointer));
  const hw::Thread thread = hw::alloc_thread();
  hw::thread_put<hw::Register::kGp>(thread, global_pointer);
  hw::thread_put<hw::Register::kSp>(thread, lowest + stack_bytes);
  hw::thread_put<hw::Register::kA0>(thread, lowest);
  hw::thread_start(thread, body);
}

void allocate_resources() {
  // Every tile allocates in the same order, so this end has the same index on all of them.
  server_end = hw::alloc_end();
  bell = hw::alloc_end();
  bell_push = hw::alloc_end();
  hw::end_listen(bell);
  hw::end_connect(bell_push, bell);
  work = hw::alloc_semaphore();
  kernel_lock = hw::alloc_semaphore();
  unlock();
}

}  // namespace

Word tile() { return hw::tile(); }
Word tiles() { return hw::tiles(); }
Word thread() { return hw::fields(hw::this_thread()).index; }
Word now() { return hw::cycle(); }
Word full_load() { return busy_threads; }

bool is_memory(Word address, Word bytes) {
  const Word offset = address - spec::kMemoryBase;
  return offset < memory_size && bytes <= memory_size - offset;
}
std::uint8_t* pointer(Word address) { return reinterpret_cast<std::uint8_t*>(address); }
Word address(const void* pointer) { return reinterpret_cast<Word>(pointer); }

void lock() { hw::semaphore_wait(kernel_lock); }
void unlock() { hw::semaphore_signal(kernel_lock); }
void sleep_worker() { hw::semaphore_wait(work); }
void wake_worker() { hw::semaphore_signal(work); }
void sleep_courier() { hw::in_word(bell); }
void wake_courier() { hw::out_word(bell_push, 0); }

void start_slice() { hw::timer_set(this_worker().timer, now() + spec::kSliceCycles); }
void cancel_slice() { hw::timer_clear(this_worker().timer); }

Word call_gate() { return reinterpret_cast<Word>(weft_call_gate); }
Word exit_gate() { return reinterpret_cast<Word>(weft_exit_gate); }

void halt() {
  for (;;) asm volatile("ebreak" : : : "memory");
}

Link::Link(Word tile) {
  // Ends run out only until other exchanges finish, and a claim is refused only by a tile that is
  // still booting.
  do {
    end_ = hw::alloc_end();
  } while (end_ == hw::End::kNone);
  do {
    hw::end_connect(end_, hw::end_at(tile, hw::fields(server_end).index));
  } while (hw::end_settle(end_).link == spec::Link::kRefused);
}

Link::Link() : end_{server_end} { hw::end_serve(end_); }

Link::~Link() {
  hw::end_close(end_);
  if (end_ != server_end) hw::free(end_);
}

void Link::send(const void* data, Word bytes) const { detail::send_bytes(end_, data, bytes); }
void Link::receive(void* data, Word bytes) const { detail::receive_bytes(end_, data, bytes); }

}  // namespace weft::kernel::port

// The stacks lie at the top of memory, below this thread's, and the heap has all that is left.
void weft::start_tile() {
  using namespace kernel;
  using namespace kernel::port;
  init_tile();
  const spec::Features features = hw::features();
  memory_size = memory_bytes();
  if (features.threads <= kServiceThreads || features.ends < kLeastEnds ||
      features.semaphores < kLeastSemaphores) {
    kernel::fail(Error::kSmallTile);
  }
  const Word workers = std::min(features.threads - kServiceThreads, features.timers);
  busy_threads = std::min<Word>(workers, features.deep != 0 ? 8 : 4);
  allocate_resources();

  const Word own_stack = spec::kMemoryBase + memory_size - WEFT_SERVICE_STACK;
  const Word courier_stack = own_stack - WEFT_SERVICE_STACK;
  const Word heap_end = courier_stack - workers * (sizeof(Worker) + WEFT_WORKER_STACK);
  const Word heap = address(__heap_start);
  if (heap_end <= heap) kernel::fail(Error::kSmallTile);
  boot(pointer(heap), heap_end - heap);

  hw::set_stack_limit(own_stack);
  start_thread(courier_thread, courier_stack, WEFT_SERVICE_STACK);
  for (Word next = heap_end; next != courier_stack; next += sizeof(Worker) + WEFT_WORKER_STACK) {
    start_thread(worker_thread, next + sizeof(Worker), WEFT_WORKER_STACK);
  }
  run_receiver();
}
