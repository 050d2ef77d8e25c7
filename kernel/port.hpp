// What the kernel needs from the processor that it runs on, and what it gives that port to call.
#pragma once

#include <cstdint>
#include <weft/spec/services.hpp>

// From the port's own folder: Context, Link, HostCall, HostLock, and the translator's `backend`.
#include "port_types.hpp"

namespace weft::kernel::port {

// The machine

Word tile();
Word tiles();
// Names the calling thread, and is never 0. Its low byte is the number that reports show.
Word thread();
Word now();
// How many running processes it takes to keep the processor busy.
Word full_load();

// Memory, as VPcode addresses it

[[nodiscard]] bool is_memory(Word address, Word bytes);
std::uint8_t* pointer(Word address);
Word address(const void* pointer);
// As memcpy, but tuned for messages.
void copy(void* to, const void* from, Word bytes);

// Threads

// The one lock over all the kernel's data. Its holder never waits for a process, the host, or a
// turn at a receiver. HostLock comes before it.
void lock();
void unlock();

// A worker or the courier sleeps, without the lock, until another thread wakes it, with the lock.
// Each sleep has one wake, which may come just before it.
void sleep();
void wake(Word thread);

// When the calling worker's slice ends, the port calls end_slice.
void start_slice();
void cancel_slice();

// Where TAO goes, and where a process's first tool returns to.
Word call_gate();
Word exit_gate();

// Stops, and draws the host's attention.
[[noreturn]] void halt();

}  // namespace weft::kernel::port

namespace weft::kernel {

// Called once, before any of the others.
void boot(std::uint8_t* heap, Word heap_bytes);

// The whole life of one thread each.
[[noreturn]] void run_receiver();
[[noreturn]] void run_courier();

// Called by a worker on its own stack, with pre-emption off. Each gives the context to resume.
port::Context* start_worker();
port::Context* handle_call(port::Context* caller);
port::Context* end_slice(port::Context* interrupted);

}  // namespace weft::kernel
