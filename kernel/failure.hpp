// Errors. The kernel holds no text: it records a failure and halts, and the host explains it.
#pragma once

#include <weft/spec/kernel.hpp>

#include "kernel/port.hpp"

namespace weft::kernel {

struct Process;
using Error = spec::KernelError;

struct Failure {
  Word error;
  Word detail;             // The value at fault, the bytes wanted, or the translator's status.
  const char* tool_name;   // The tool being loaded or started, or
  const Process* process;  // the process whose call failed.
};
inline Failure failure;

// Ends the program. The lock stays held, so the kernel's tables keep still for the host.
[[noreturn, gnu::noinline]] void fail(Error error, Word detail = 0,
                                      const char* tool_name = nullptr);

// Fails the call that a process is in: fatal, unless it catches errors.
[[gnu::cold, gnu::noinline]] void refuse(Process& process, Error error, Word detail = 0);

}  // namespace weft::kernel
