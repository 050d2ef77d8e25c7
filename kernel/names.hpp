// The names of tools and servers.
#pragma once

#include <weft/spec/kernel.hpp>

#include "kernel/process.hpp"

namespace weft::kernel {

// In upper case, and terminated.
struct Name {
  alignas(Word) char text[spec::kMaxNameLength + 1];
};

[[nodiscard]] bool same_name(const char* a, const char* b);

// Copies the name at an address that a process gave. False if that has refused the call.
[[nodiscard]] bool read_name(Process& caller, Word address, Name& name);

// False if there is no memory.
[[nodiscard]] bool declare(Process& process, const Name& name);

// Asks each tile in turn, without the lock. Gives a mailbox or 0.
[[nodiscard]] Word find_server(const Name& name);
void answer_name(const port::Link& link);

}  // namespace weft::kernel
