// The table of processes, and round-robin scheduling.
#include "kernel/process.hpp"

#include <new>

#include "kernel/jobs.hpp"
#include "kernel/lock.hpp"

namespace weft::kernel {
namespace {

constexpr Word kSerials = Word{1} << spec::kMailboxTileShift;

Word last_serial;
Process* first_ready;
Process** ready_end = &first_ready;
Word sleepers[port::kMaxWorkers];
Word sleeper_count;

// The link that points at the process, or else the null one that ends its bucket.
Process*& link_to(Word id) {
  Process** link = &buckets[id % kBuckets];
  while (*link != nullptr && (*link)->id != id) link = &(*link)->next_in_bucket;
  return *link;
}

[[gnu::noinline]] void sleep() {
  sleepers[sleeper_count++] = port::thread();
  const Unlocked unlocked;
  port::cancel_slice();
  port::sleep();
}

}  // namespace

Process* create_process(Job& job) {
  void* memory = heap::allocate(sizeof(Process));
  if (memory == nullptr) return nullptr;
  auto* process = new (memory) Process{};
  process->job = &job;
  do {
    last_serial = (last_serial + 1) % kSerials;
    process->id = port::tile() * kSerials + last_serial;
  } while (last_serial == 0 || find_process(process->id) != nullptr);
  link_to(process->id) = process;
  ++process_count;
  return process;
}

void destroy_process(Process& process) {
  while (process.blocks != nullptr) release_from(process, process.blocks->data());
  link_to(process.id) = process.next_in_bucket;
  --process_count;
  heap::release(&process);
}

Process* find_process(Word id) { return link_to(id); }

void* allocate_for(Process& process, Word bytes) {
  void* data = heap::allocate(bytes);
  if (data == nullptr) return nullptr;
  Block::of(data)->next = process.blocks;
  process.blocks = Block::of(data);
  return data;
}

bool release_from(Process& process, const void* data) {
  for (Block** link = &process.blocks; *link != nullptr; link = &(*link)->next) {
    Block* block = *link;
    if (block->data() != data) continue;
    *link = block->next;
    heap::release(block->data());
    return true;
  }
  return false;
}

void requeue(Process& process) {
  process.state = State::kReady;
  process.next_ready = nullptr;
  *ready_end = &process;
  ready_end = &process.next_ready;
}

void wake(Process& process) {
  if (sleeper_count != 0) port::wake(sleepers[--sleeper_count]);
  ++runnable_count;
  runnable_instances += process.job->is_farm ? 1 : 0;
  requeue(process);
}

void suspend(const Process& process) {
  --runnable_count;
  runnable_instances -= process.job->is_farm ? 1 : 0;
}

Process& take_ready() {
  while (first_ready == nullptr) sleep();
  Process& process = *first_ready;
  first_ready = process.next_ready;
  if (first_ready == nullptr) ready_end = &first_ready;
  process.state = State::kRunning;
  process.thread = port::thread();
  return process;
}

}  // namespace weft::kernel
