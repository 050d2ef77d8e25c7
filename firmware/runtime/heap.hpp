// The heap, which grows up from the image towards the stack of thread 0.
#pragma once

#include <cstddef>

namespace weft::runtime {

inline constexpr std::size_t kHeapAlignment = 8;

// Null if there is no room.
void* allocate(std::size_t bytes);
// `alignment` is a power of two.
void* allocate_aligned(std::size_t alignment, std::size_t bytes);
// Changes a block's size where it lies, if it can.
bool resize(void* memory, std::size_t bytes);
std::size_t usable_bytes(void* memory);
// Fails if the block is plainly not in use.
void release(void* memory);

// While only thread 0's own stack is in use, it and the heap may each take all the free memory.
// Other threads cannot move its stack limit, so the free memory is divided for as long as any
// other stack is counted here.
void count_stack();
void uncount_stack();

}  // namespace weft::runtime
