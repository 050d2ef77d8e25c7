// A first-fit heap with boundary tags. picolibc's clears every block, thread stacks included, and
// never gives memory back to the stack.
#include "firmware/runtime/heap.hpp"

#include "firmware/runtime/state.hpp"

namespace weft::runtime {
namespace {

using Address = std::uintptr_t;

// Invariants, under the tile's lock: blocks tile [kFirst, top); no two free blocks touch; the last
// block is in use; a free block is on the list and repeats its size in its last word.
struct Block {
  static constexpr std::size_t kUsed = 1;
  static constexpr std::size_t kAfterFree = 2;

  [[nodiscard]] Address address() const { return reinterpret_cast<Address>(this); }
  [[nodiscard]] std::size_t size() const { return tag & -kHeapAlignment; }
  [[nodiscard]] Address end() const { return address() + size(); }

  std::size_t tag;  // The size, this word included, with the flags above.
  Block* next;      // These two exist only while it is free.
  Block* previous;
};

constexpr std::size_t kTagBytes = sizeof(Block::tag);
constexpr std::size_t kSmallest = sizeof(Block) + kTagBytes;
// What the heap leaves below thread 0's stack pointer: enough to print that memory ran out.
constexpr std::size_t kStackMargin = 512;

char* const kFirst = __heap_start + kHeapAlignment - kTagBytes;
char* top = kFirst;
Address ceiling;  // Thread 0's stack limit: how far other threads may grow the heap.
unsigned other_stacks;
Block* free_list;

Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }
Block* block_at(Address address) { return reinterpret_cast<Block*>(address); }
Block* block_of(void* memory) { return block_at(address_of(memory) - kTagBytes); }
void* memory_of(Block* block) { return reinterpret_cast<char*>(block) + kTagBytes; }

// Every other stack lies in the heap or the image.
bool on_main_stack() { return hw::stack_pointer() > address_of(top); }

void place_stack_limit() {
  ceiling = address_of(top);
  const std::size_t gap = hw::stack_pointer() - ceiling;
  if (other_stacks != 0 && gap > kStackMargin) ceiling += (gap - kStackMargin) / 4 * 3;
  ceiling = round_up(ceiling, kStackAlignment);
  hw::set_stack_limit(ceiling);
}

bool grow(std::size_t bytes) {
  const Address new_top = address_of(top) + bytes;
  const bool main = on_main_stack();
  if (new_top > (main ? hw::stack_pointer() - kStackMargin : ceiling)) return false;
  top += bytes;
  if (main && new_top > ceiling) place_stack_limit();
  return true;
}

void unlink(const Block* block) {
  (block->previous != nullptr ? block->previous->next : free_list) = block->next;
  if (block->next != nullptr) block->next->previous = block->previous;
}

void claim(Block* block) {
  unlink(block);
  block->tag |= Block::kUsed;
  block_at(block->end())->tag &= ~Block::kAfterFree;
}

void give_back(Block* block) {
  Address end = block->end();
  block->tag &= ~Block::kUsed;
  if ((block->tag & Block::kAfterFree) != 0) {
    block = block_at(block->address() - block_at(block->address() - kTagBytes)->tag);
    unlink(block);
  }
  if (end == address_of(top)) {
    top = reinterpret_cast<char*>(block);
    if (other_stacks == 0 && on_main_stack()) place_stack_limit();
    return;
  }
  if (const Block* after = block_at(end); (after->tag & Block::kUsed) == 0) {
    unlink(after);
    end = after->end();
  }
  *block = {.tag = end - block->address(), .next = free_list, .previous = nullptr};
  if (free_list != nullptr) free_list->previous = block;
  free_list = block;
  block_at(end - kTagBytes)->tag = block->tag;
  block_at(end)->tag |= Block::kAfterFree;
}

// Makes two used blocks of one, and returns the second.
Block* split(Block* block, std::size_t size) {
  const std::size_t rest = block->size() - size;
  block->tag -= rest;
  Block* second = block_at(block->end());
  second->tag = rest | Block::kUsed;
  return second;
}

void trim(Block* block, std::size_t size) {
  if (block->size() - size >= kSmallest) give_back(split(block, size));
}

// A size that no tile has stands for any that would overflow.
std::size_t block_size(std::size_t bytes) {
  constexpr std::size_t kTooLarge = 1 << 30;
  if (bytes >= kTooLarge) return kTooLarge;
  return bytes + kTagBytes < kSmallest ? kSmallest : round_up(bytes + kTagBytes, kHeapAlignment);
}

Block* used_block_of(void* memory) {
  Block* block = block_of(memory);
  const bool inside = block->address() - address_of(kFirst) < static_cast<Address>(top - kFirst);
  if (!inside || address_of(memory) % kHeapAlignment != 0 || (block->tag & Block::kUsed) == 0 ||
      block->size() < kSmallest || block->size() > address_of(top) - block->address()) {
    fail("memory was freed twice, overwritten or never allocated");
  }
  return block;
}

}  // namespace

void* allocate(std::size_t bytes) {
  const TileLock lock;
  const std::size_t size = block_size(bytes);
  Block* block = free_list;
  while (block != nullptr && block->size() < size) block = block->next;
  if (block != nullptr) {
    claim(block);
    trim(block, size);
  } else {
    block = block_at(address_of(top));
    if (!grow(size)) return nullptr;
    block->tag = size | Block::kUsed;
  }
  return memory_of(block);
}

void* allocate_aligned(std::size_t alignment, std::size_t bytes) {
  if (alignment <= kHeapAlignment) return allocate(bytes);
  const TileLock lock;
  const std::size_t size = block_size(bytes);
  void* memory = allocate(size + alignment + kSmallest);
  if (memory == nullptr) return nullptr;
  Block* front = block_of(memory);
  Block* block =
      split(front, round_up(address_of(memory) + kSmallest, alignment) - address_of(memory));
  give_back(front);
  trim(block, size);
  return memory_of(block);
}

bool resize(void* memory, std::size_t bytes) {
  const TileLock lock;
  Block* block = used_block_of(memory);
  const std::size_t size = block_size(bytes);
  if (size > block->size()) {
    std::size_t extra = size - block->size();
    if (block->end() == address_of(top)) {
      if (!grow(extra)) return false;
    } else {
      Block* after = block_at(block->end());
      if ((after->tag & Block::kUsed) != 0 || after->size() < extra) return false;
      claim(after);
      extra = after->size();
    }
    block->tag += extra;
  }
  trim(block, size);
  return true;
}

std::size_t usable_bytes(void* memory) { return block_of(memory)->size() - kTagBytes; }

void release(void* memory) {
  const TileLock lock;
  give_back(used_block_of(memory));
}

void count_stack() {
  const TileLock lock;
  if (other_stacks++ == 0 && on_main_stack()) place_stack_limit();
}

void uncount_stack() {
  const TileLock lock;
  if (--other_stacks == 0 && on_main_stack()) place_stack_limit();
}

}  // namespace weft::runtime
