// The ways in which a program ends.
#include <unistd.h>
#include <weft/host.hpp>

#include <cassert>
#include <csignal>
#include <cstdlib>

#include "firmware/libc/export.hpp"
#include "firmware/runtime/message.hpp"
#include "firmware/runtime/state.hpp"

namespace runtime = weft::runtime;

extern "C" void (*const __fini_array_start[])(), (*const __fini_array_end[])();

WEFT_LIBC void exit(int status) {
  if (runtime::run_thread_exit_handlers != nullptr) runtime::run_thread_exit_handlers();
  if (runtime::run_exit_handlers != nullptr) runtime::run_exit_handlers();
  for (const auto* entry = __fini_array_end; entry != __fini_array_start;) (*--entry)();
  if (runtime::flush_streams != nullptr) runtime::flush_streams();
  if (runtime::flush_other_tiles != nullptr) runtime::flush_other_tiles();
  weft::exit_now(status);
}

WEFT_LIBC void _exit(int status) { weft::exit_now(status); }

WEFT_LIBC void abort() { weft::fail("abort was called"); }

WEFT_LIBC void __assert_func(const char* file, int line, const char* /*function*/,
                             const char* condition) {
  runtime::fail_with({file, ":%d: assertion failed: ", condition}, line);
}

// picolibc's raise calls these for a signal that has no handler.
WEFT_LIBC pid_t getpid() { return 1; }
WEFT_LIBC int kill(pid_t /*process*/, int number) { weft::fail("ended by signal %d", number); }
