// Xweft and the tile's registers, one instruction to a function. See docs/xweft.md.
#pragma once

#include <weft/spec/tile.hpp>

#include <cstdint>
#include <type_traits>

#define WEFT_INLINE [[gnu::always_inline]] inline

namespace weft::hw {

using Word = std::uint32_t;
using spec::Csr;
using spec::Op;

// Handles. They own nothing, and an allocation that fails gives kNone.
enum class End : Word { kNone };
enum class Timer : Word { kNone };
enum class Thread : Word { kNone };
enum class Semaphore : Word { kNone };

template <typename T>
concept Source = std::is_same_v<T, End> || std::is_same_v<T, Timer>;
template <typename T>
concept Resource = Source<T> || std::is_same_v<T, Thread> || std::is_same_v<T, Semaphore>;

// Any of these may order this thread against another, so each is a barrier to the compiler.
template <Op kOp, int kRd = 0>
WEFT_INLINE void execute(auto first, auto second) {
  asm volatile(".insn r %0, 0, %1, x%2, %z3, %z4"
               :
               : "i"(spec::kXweftOpcode), "i"(kOp), "i"(kRd), "rJ"(first), "rJ"(second)
               : "memory");
}

template <Op kOp, typename Result = Word>
WEFT_INLINE Result evaluate(auto first, auto second) {
  Word result;
  asm volatile(".insn r %1, 0, %2, %0, %z3, %z4"
               : "=r"(result)
               : "i"(spec::kXweftOpcode), "i"(kOp), "rJ"(first), "rJ"(second)
               : "memory");
  return static_cast<Result>(result);
}

// The unused source fields must be x0 at every optimisation level, which "rJ" does not promise.
template <Op kOp>
WEFT_INLINE void execute(auto first) {
  asm volatile(".insn r %0, 0, %1, x0, %2, x0"
               :
               : "i"(spec::kXweftOpcode), "i"(kOp), "r"(first)
               : "memory");
}

template <Op kOp>
WEFT_INLINE void execute() {
  asm volatile(".insn r %0, 0, %1, x0, x0, x0" : : "i"(spec::kXweftOpcode), "i"(kOp) : "memory");
}

template <Op kOp, typename Result = Word>
WEFT_INLINE Result evaluate(auto first) {
  Word result;
  asm volatile(".insn r %1, 0, %2, %0, %3, x0"
               : "=r"(result)
               : "i"(spec::kXweftOpcode), "i"(kOp), "r"(first)
               : "memory");
  return static_cast<Result>(result);
}

template <Op kOp, typename Result = Word>
WEFT_INLINE Result evaluate() {
  Word result;
  asm volatile(".insn r %1, 0, %2, %0, x0, x0"
               : "=r"(result)
               : "i"(spec::kXweftOpcode), "i"(kOp)
               : "memory");
  return static_cast<Result>(result);
}

// Registers

template <Csr kCsr>
WEFT_INLINE Word read() {
  Word value;
  asm volatile("csrr %0, %1" : "=r"(value) : "i"(kCsr));
  return value;
}

template <Csr kCsr>
WEFT_INLINE void write(Word value) {
  asm volatile("csrw %0, %z1" : : "i"(kCsr), "rJ"(value) : "memory");
}

WEFT_INLINE Word cycle() { return read<Csr::kCycle>(); }
WEFT_INLINE Word tiles() { return read<Csr::kTiles>(); }
WEFT_INLINE Thread this_thread() { return Thread{read<Csr::kMhartid>()}; }
WEFT_INLINE spec::Features features() { return spec::Features::unpack(read<Csr::kFeatures>()); }
WEFT_INLINE void set_stack_limit(Word lowest) { write<Csr::kStackLimit>(lowest); }

WEFT_INLINE Word stack_pointer() {
  Word value;
  asm volatile("mv %0, sp" : "=r"(value));
  return value;
}

// Handles

constexpr spec::Handle fields(Resource auto handle) {
  return spec::Handle::unpack(static_cast<Word>(handle));
}

constexpr End end_at(Word label, Word index) {
  return End{spec::Handle{.label = label, .kind = spec::Resource::kEnd, .index = index}.pack()};
}

WEFT_INLINE Word tile() { return fields(this_thread()).label; }

WEFT_INLINE Thread alloc_thread() { return evaluate<Op::kAllocThread, Thread>(); }
WEFT_INLINE End alloc_end() { return evaluate<Op::kAllocEnd, End>(); }
WEFT_INLINE Timer alloc_timer() { return evaluate<Op::kAllocTimer, Timer>(); }
WEFT_INLINE Semaphore alloc_semaphore() { return evaluate<Op::kAllocSemaphore, Semaphore>(); }
WEFT_INLINE void free(Resource auto resource) { execute<Op::kFree>(resource); }

// Threads

enum class Register { kRa = 1, kSp, kGp, kTp, kA0 = 10, kA1, kA2, kA3 };

template <Register kRegister>
WEFT_INLINE void thread_put(Thread thread, auto value) {
  execute<Op::kThreadPut, static_cast<int>(kRegister)>(thread, value);
}
WEFT_INLINE void thread_start(Thread thread, auto entry) {
  execute<Op::kThreadStart>(thread, entry);
}
WEFT_INLINE void thread_join(Thread thread) { execute<Op::kThreadJoin>(thread); }
[[noreturn]] WEFT_INLINE void thread_exit() {
  execute<Op::kThreadExit>();
  __builtin_unreachable();
}

// Timers

WEFT_INLINE void timer_set(Timer timer, Word time) { execute<Op::kTimerSet>(timer, time); }
WEFT_INLINE void timer_wait(Timer timer) { execute<Op::kTimerWait>(timer); }
WEFT_INLINE void timer_clear(Timer timer) { execute<Op::kTimerClear>(timer); }

// Channel ends

WEFT_INLINE void end_listen(End end) { execute<Op::kEndListen>(end); }
WEFT_INLINE void end_serve(End end) { execute<Op::kEndServe>(end); }
WEFT_INLINE void end_connect(End end, End peer) { execute<Op::kEndConnect>(end, peer); }
WEFT_INLINE void end_rejoin(End end, End peer) { execute<Op::kEndRejoin>(end, peer); }
WEFT_INLINE void end_close(End end) { execute<Op::kEndClose>(end); }
WEFT_INLINE void end_move(End end) { execute<Op::kEndMove>(end); }
WEFT_INLINE spec::EndStatus end_status(End end) {
  return spec::EndStatus::unpack(evaluate<Op::kEndStatus>(end));
}
WEFT_INLINE spec::EndStatus end_settle(End end) {
  return spec::EndStatus::unpack(evaluate<Op::kEndSettle>(end));
}
WEFT_INLINE spec::Token end_peek(End end) { return evaluate<Op::kEndPeek, spec::Token>(end); }

WEFT_INLINE Word in_word(End end) { return evaluate<Op::kInWord>(end); }
WEFT_INLINE Word in_byte(End end) { return evaluate<Op::kInByte>(end); }
WEFT_INLINE Word in_control(End end) { return evaluate<Op::kInControl>(end); }
WEFT_INLINE void out_word(End end, Word value) { execute<Op::kOutWord>(end, value); }
WEFT_INLINE void out_byte(End end, Word value) { execute<Op::kOutByte>(end, value); }
WEFT_INLINE void out_control(End end, Word value) { execute<Op::kOutControl>(end, value); }

// Gives false, where out_word would trap, if the end is closed.
WEFT_INLINE bool out_word_if_open(End end, Word value) {
  return evaluate<Op::kOutWord>(end, value) == 0;
}

// Events and interrupts. event.wait jumps, so only assembly can use it.

WEFT_INLINE void event_vector(Source auto source, auto entry) {
  execute<Op::kEventVector>(source, entry);
}
WEFT_INLINE void event_enable(Source auto source, bool guard = true) {
  execute<Op::kEventEnable>(source, Word{guard});
}
WEFT_INLINE void event_interrupt(Source auto source, bool guard = true) {
  execute<Op::kEventInterrupt>(source, Word{guard});
}
WEFT_INLINE void event_clear() { execute<Op::kEventClear>(); }
WEFT_INLINE Word event_select() { return evaluate<Op::kEventSelect>(); }
WEFT_INLINE Word event_poll() { return evaluate<Op::kEventPoll>(); }

inline constexpr Word kInterruptEnable = 8;  // MIE, in mstatus.

// Returns the state for restore_interrupts.
WEFT_INLINE Word disable_interrupts() {
  Word state;
  asm volatile("csrrci %0, mstatus, %1" : "=r"(state) : "i"(kInterruptEnable) : "memory");
  return state;
}
WEFT_INLINE void restore_interrupts(Word state) { write<Csr::kMstatus>(state); }
WEFT_INLINE void enable_interrupts() {
  asm volatile("csrsi mstatus, %0" : : "i"(kInterruptEnable) : "memory");
}

// Semaphores

WEFT_INLINE void semaphore_signal(Semaphore semaphore) { execute<Op::kSemaphoreSignal>(semaphore); }
WEFT_INLINE void semaphore_wait(Semaphore semaphore) { execute<Op::kSemaphoreWait>(semaphore); }

}  // namespace weft::hw
