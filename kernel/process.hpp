// Processes: their records, their memory, and the queue of those that wait for a thread.
#pragma once

#include <weft/spec/kernel.hpp>

#include "kernel/heap.hpp"
#include "kernel/port.hpp"

namespace weft::kernel {

struct Job;
struct Mail;
using State = spec::ProcessState;

// A process has no kernel stack. One that waits is finished by whoever wakes it, in `context`.
struct Process {
  port::Context context;  // Its PC is 0 until it has a tool and a stack.
  Process* next_in_bucket;
  Word id;  // Also its mailbox.
  Job* job;
  Word wanted;  // The mail types that would wake it; 0 unless it is reading.
  Mail* inbox;  // A ring.
  State state;
  std::uint8_t thread;  // Where it last ran.
  bool catches;
  bool refused_mail;  // Another tile may be holding mail for it.
  Word queued_bytes;  // What counts against its quota.
  Process* next_ready;
  Block* blocks;     // Its stack, its name and what it allocated.
  const char* name;  // As declared, or null.
};

// Every process on the tile, hashed by ID.
inline constexpr Word kBuckets = 16;
inline Process* buckets[kBuckets];

inline Word process_count;
inline Word runnable_count;      // Ready or running.
inline Word runnable_instances;  // Those among them that belong to farms.

constexpr Word tile_of(Word mailbox) { return mailbox >> spec::kMailboxTileShift; }

// Null if there is no memory. The process does not run until it is woken.
[[nodiscard]] Process* create_process(Job& job);
// Frees a process that is not runnable, and its blocks. Its inbox must be empty.
void destroy_process(Process& process);
[[nodiscard]] Process* find_process(Word id);

// Memory that is freed with the process, if not before. Null if there is none.
[[nodiscard]] void* allocate_for(Process& process, Word bytes);
// False if that is not one of its blocks.
bool release_from(Process& process, const void* data);

// Makes a new or waiting process runnable.
void wake(Process& process);
// Takes the running process out of the runnable ones.
void suspend(const Process& process);
// Puts the running process behind the ready ones.
void requeue(Process& process);
// Sleeps, without the lock, until a process is ready, and gives it the caller's thread.
Process& take_ready();

}  // namespace weft::kernel
