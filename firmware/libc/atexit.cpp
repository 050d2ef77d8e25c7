// Handlers and destructors that run when the program or a thread ends, as many as memory holds.
#include <weft/host.hpp>

#include <cstdlib>

#include "firmware/libc/export.hpp"
#include "firmware/runtime/heap.hpp"
#include "firmware/runtime/state.hpp"

namespace weft::runtime {
namespace {

struct Handler {
  void (*function)(void*);
  void* argument;
  Handler* next;
};

Handler* at_program_exit;
Handler* on_quick_exit;
thread_local Handler* at_thread_exit;

int add(Handler*& list, void (*function)(void*), void* argument) {
  const TileLock lock;
  auto* handler = static_cast<Handler*>(allocate(sizeof(Handler)));
  if (handler == nullptr) fail("out of memory for a destructor that must run at exit");
  *handler = {function, argument, list};
  list = handler;
  return 0;
}

int add(Handler*& list, void (*function)()) {
  const auto call = [](void* stored) { reinterpret_cast<void (*)()>(stored)(); };
  return add(list, call, reinterpret_cast<void*>(function));
}

// A handler may add more.
void run(Handler*& list) {
  for (;;) {
    Handler handler{};
    {
      const TileLock lock;
      if (list == nullptr) return;
      handler = *list;
      release(list);
      list = handler.next;
    }
    handler.function(handler.argument);
  }
}

}  // namespace

void run_exit_handlers() { run(at_program_exit); }
void run_thread_exit_handlers() { run(at_thread_exit); }

WEFT_LIBC int __cxa_atexit(void (*function)(void*), void* argument, void* /*library*/) {
  return add(at_program_exit, function, argument);
}

WEFT_LIBC int __cxa_thread_atexit(void (*function)(void*), void* argument, void* /*library*/) {
  return add(at_thread_exit, function, argument);
}

WEFT_LIBC int atexit(void (*function)()) { return add(at_program_exit, function); }
WEFT_LIBC int at_quick_exit(void (*function)()) { return add(on_quick_exit, function); }

WEFT_LIBC void quick_exit(int status) {
  run(on_quick_exit);
  exit_now(status);
}

}  // namespace weft::runtime
