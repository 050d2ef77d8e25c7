// Eight threads share the heap, statics, atomics, locks and standard output.
#include <weft/par.hpp>

#include <atomic>
#include <cassert>
#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <latch>
#include <memory>
#include <mutex>

namespace {

constexpr int kThreads = 8;
constexpr int kRounds = 10;

std::atomic<int> total;
std::atomic<long long> wide_total;
std::mutex mutex;
std::condition_variable changed;
volatile int guarded;
int turn;
std::latch all_started{kThreads};
std::atomic<int> destroyed;

struct Local {
  ~Local() { ++destroyed; }
  int value = 5;
};
thread_local Local local;

int slow_start() {
  static int calls;
  std::puts("once");
  return ++calls;
}

void work(int id, const std::shared_ptr<int>& shared) {
  all_started.arrive_and_wait();
  static const int once = slow_start();
  assert(once == 1 && local.value == 5);
  local.value = errno = id;
  for (int round = 0; round < kRounds; ++round) {
    const std::size_t size = 8 + 5 * id + round;
    auto* block = static_cast<char*>(std::memset(std::malloc(size), id, size));
    total += *std::shared_ptr<int>{shared};
    wide_total += 1LL << 31;
    {
      const std::lock_guard lock{mutex};
      guarded = guarded + 1;
    }
    assert(block[0] == id && block[size - 1] == id);
    std::free(block);
  }
  assert(local.value == id && errno == id);
  std::printf("%s %s\n", "whole", "line");

  std::unique_lock lock{mutex};
  changed.wait(lock, [id] { return turn == id; });
  ++turn;
  changed.notify_all();
}

}  // namespace

int main() {
  const auto shared = std::make_shared<int>(1);
  weft::Group group;
  for (int id = 1; id < kThreads; ++id) group.start([&, id] { work(id, shared); });
  work(0, shared);
  group.join();
  constexpr int kAll = kThreads * kRounds;
  assert(total == kAll && guarded == kAll && wide_total == (1LL << 31) * kAll);
  assert(shared.use_count() == 1 && turn == kThreads && destroyed == kThreads - 1);
}
