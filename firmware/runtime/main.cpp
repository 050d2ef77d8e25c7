// The default start: `main` on tile 0, and every other tile asleep.
#include <weft/host.hpp>

#include <cstdlib>

#include "firmware/runtime/state.hpp"

// Under another name, since C++ may not call `main`.
int program_main(int argc, char** argv, char** environment) asm("main");

namespace weft {
namespace {

// The arguments live on the stack, below this frame.
[[noreturn, gnu::noinline]] void run_main() {
  int count = 0;
  char** arguments = nullptr;
  char* text = nullptr;
  std::size_t bytes = 0;
  {
    HostCall call{Service::kArguments};
    count = call.result();
    bytes = call.size() + (count + 1) * sizeof(char*);
    if (bytes < (hw::stack_pointer() - reinterpret_cast<std::uintptr_t>(__heap_start)) / 2) {
      arguments = static_cast<char**>(__builtin_alloca(bytes));
      text = reinterpret_cast<char*>(arguments + count + 1);
      call.read(text, call.size());
    }
  }
  if (arguments == nullptr) fail("out of memory for %d bytes of arguments", bytes);
  for (int i = 0; i < count; ++i) {
    arguments[i] = text;
    while (*text++ != '\0') {
    }
  }
  arguments[count] = nullptr;
  run_constructors();
  const int status = program_main(count, arguments, &arguments[count]);
  runtime::tile.main_returned = true;
  std::exit(status);
}

}  // namespace

void start_tile() {
  const bool takes_work = runtime::open_dispatcher != nullptr;
  if (this_tile() != 0 && !takes_work) hw::thread_exit();
  const hw::End dispatcher = takes_work ? runtime::open_dispatcher() : hw::End::kNone;
  init_tile();
  runtime::init_thread_locals(__builtin_alloca(runtime::thread_local_bytes()));
  if (this_tile() != 0) runtime::dispatch_for_ever(dispatcher);
  if (takes_work) runtime::dispatch_by_interrupt(dispatcher);
  run_main();
}

}  // namespace weft
