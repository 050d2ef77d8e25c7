// The tile that the caller runs on: its place, its start-up, its lock, and fatal errors.
#pragma once

#include <weft/hw.hpp>

#include <cstddef>

namespace weft {

WEFT_INLINE int this_tile() { return static_cast<int>(hw::tile()); }
WEFT_INLINE int tile_count() { return static_cast<int>(hw::tiles()); }
WEFT_INLINE std::size_t memory_bytes() { return hw::features().memory_kib * 1024; }

// Ends the run with status 120 and the message, in which "%d" stands for `number`.
[[noreturn]] void fail(const char* message, int number = 0);

// Holds the lock that guards this tile's heap, streams and link to the host, with interrupts held
// off. It nests. A holder never waits for another thread.
class TileLock {
 public:
  TileLock();
  TileLock(const TileLock&) = delete;
  TileLock& operator=(const TileLock&) = delete;
  ~TileLock();
};

// Thread 0 of every tile enters start_tile with nothing set up but a stack at the top of memory.
// The default runs `main` on tile 0. A system that defines its own calls init_tile before it uses a
// zero-initialised variable, TileLock, HostCall or fail.
[[noreturn]] void start_tile();

// Clears the zero-initialised data, and takes one channel end and two semaphores.
void init_tile();

void run_constructors();

}  // namespace weft

// The first byte after the image. Defined by the linker script.
extern "C" char __heap_start[];
