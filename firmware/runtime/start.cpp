// The first instructions on every tile, and the set-up that any image needs.
#include "firmware/runtime/state.hpp"

extern "C" {
extern weft::hw::Word __bss_start[], __bss_end[];
extern void (*const __init_array_start[])(), (*const __init_array_end[])();
}

namespace weft {

runtime::TileState runtime::tile;

// The top of memory is 1,024 times the highest field of `features` above its base.
extern "C" [[gnu::naked, gnu::section(".text.start")]] void _start() {
  asm("csrr a0, %0\n"
      "srli a0, a0, %1\n"
      "slli a0, a0, 10\n"
      "li a1, %2\n"
      "add sp, a0, a1\n"
      "la a0, __heap_start\n"
      "csrw %3, a0\n"
      "li ra, 0\n"
      "tail %4"
      :
      : "i"(spec::Csr::kFeatures), "i"(__builtin_ctz(spec::Features{.memory_kib = 1}.pack())),
        "i"(spec::kMemoryBase), "i"(spec::Csr::kStackLimit), "i"(start_tile));
}

void init_tile() {
  // The linker script pads the section to four words.
  for (hw::Word* word = __bss_start; word != __bss_end; word += 4) {
    word[0] = word[1] = word[2] = word[3] = 0;
  }
  runtime::tile.host_end = hw::alloc_end();
  runtime::tile.lock = hw::alloc_semaphore();
  runtime::tile.atomic_lock = hw::alloc_semaphore();
  hw::semaphore_signal(runtime::tile.lock);
  hw::semaphore_signal(runtime::tile.atomic_lock);
}

void run_constructors() {
  for (const auto* entry = __init_array_start; entry != __init_array_end; ++entry) (*entry)();
}

void runtime::lock_tile() {
  const hw::Word interrupts = hw::disable_interrupts();
  const hw::Thread self = hw::this_thread();
  if (tile.holder != self) {
    hw::semaphore_wait(tile.lock);
    tile.holder = self;
    tile.holder_interrupts = interrupts;
  }
  ++tile.depth;
}

void runtime::unlock_tile() {
  if (--tile.depth != 0) return;
  const hw::Word interrupts = tile.holder_interrupts;
  tile.holder = hw::Thread::kNone;
  hw::semaphore_signal(tile.lock);
  hw::restore_interrupts(interrupts);
}

TileLock::TileLock() { runtime::lock_tile(); }
TileLock::~TileLock() { runtime::unlock_tile(); }

}  // namespace weft
