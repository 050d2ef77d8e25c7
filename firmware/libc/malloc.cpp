// The C library's names for the heap.
#include <malloc.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "firmware/libc/export.hpp"
#include "firmware/runtime/heap.hpp"

namespace runtime = weft::runtime;

namespace {

void* noting_failure(void* memory) {
  if (memory == nullptr) errno = ENOMEM;
  return memory;
}

bool is_power_of_two(std::size_t value) { return value != 0 && (value & (value - 1)) == 0; }

}  // namespace

WEFT_LIBC void* malloc(std::size_t bytes) { return noting_failure(runtime::allocate(bytes)); }

WEFT_LIBC void free(void* memory) {
  if (memory != nullptr) runtime::release(memory);
}

WEFT_LIBC void* calloc(std::size_t count, std::size_t size) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) return noting_failure(nullptr);
  void* memory = malloc(bytes);
  return memory != nullptr ? std::memset(memory, 0, bytes) : nullptr;
}

WEFT_LIBC void* realloc(void* memory, std::size_t bytes) {
  if (memory == nullptr) return malloc(bytes);
  if (bytes == 0) {
    free(memory);
    return nullptr;
  }
  if (runtime::resize(memory, bytes)) return memory;
  void* larger = malloc(bytes);
  if (larger != nullptr) {
    std::memcpy(larger, memory, runtime::usable_bytes(memory));
    free(memory);
  }
  return larger;
}

WEFT_LIBC void* aligned_alloc(std::size_t alignment, std::size_t bytes) {
  if (is_power_of_two(alignment))
    return noting_failure(runtime::allocate_aligned(alignment, bytes));
  errno = EINVAL;
  return nullptr;
}

WEFT_LIBC void* memalign(std::size_t alignment, std::size_t bytes) {
  return aligned_alloc(alignment, bytes);
}

WEFT_LIBC std::size_t malloc_usable_size(void* memory) {
  return memory != nullptr ? runtime::usable_bytes(memory) : 0;
}
