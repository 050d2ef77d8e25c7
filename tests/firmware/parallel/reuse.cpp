// Every thread of a tile can be used, and threads, ends and memory all come back afterwards.
#include <weft/weft.hpp>

#include <atomic>
#include <cassert>
#include <cstdlib>

namespace {

constexpr int kThreads = 8;
constexpr std::size_t kStackBytes = 320;

std::size_t largest_block() {
  std::size_t bytes = 0;
  for (std::size_t step = weft::memory_bytes(); step >= 8; step /= 2) {
    void* volatile block = std::malloc(bytes + step);
    if (block != nullptr) bytes += step;
    std::free(block);
  }
  return bytes;
}

// Returns only once `count` threads of this tile are in it together.
void meet(int count) {
  static std::atomic<int> arrived;
  const int target = (arrived++ / count + 1) * count;
  while (arrived < target) {
  }
}

void fill_with_jobs(int tile, int jobs) {
  weft::Group group;
  for (int i = 0; i < jobs; ++i)
    group.start(weft::with_stack(kStackBytes, weft::on(tile, meet, jobs)));
}

void fill_with_branches() {
  const auto branch = weft::with_stack(kStackBytes, [] { meet(kThreads); });
  weft::par(branch, branch, branch, branch, branch, branch, branch, branch);
}

void is_a_new_thread() {
  thread_local int visits = 0;
  ++visits;
  assert(visits == 1);
}

[[gnu::noinline]] int use_stack(std::size_t bytes) {
  auto* memory = static_cast<volatile char*>(__builtin_alloca(bytes));
  memory[0] = 1;
  return memory[0];
}

}  // namespace

int main() {
  const std::size_t free_bytes = largest_block();
  assert(free_bytes > 4096);
  for (int round = 0; round < 3; ++round) {
    fill_with_jobs(1, kThreads);
    weft::par(weft::on(2, fill_with_branches));
    // From elsewhere to this tile, whose thread 0 is busy.
    weft::par(weft::on(3, fill_with_jobs, 0, kThreads - 1));
  }
  for (int round = 0; round < 40; ++round) weft::par(weft::on(round % 2, is_a_new_thread));

  // Nearly all the free memory can go to one stack, or to the heap, or to main's stack.
  const std::size_t most = free_bytes - 1024;
  weft::par(weft::with_stack(most, [=] { use_stack(most - 64); }), [] {});
  assert(largest_block() == free_bytes);
  use_stack(most);
}
