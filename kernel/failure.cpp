// Records failures for the host.
#include "kernel/failure.hpp"

#include "kernel/process.hpp"

namespace weft::kernel {

void fail(Error error, Word detail, const char* tool_name) {
  failure.detail = detail;
  failure.tool_name = tool_name;
  failure.error = static_cast<Word>(error);
  port::halt();
}

void refuse(Process& process, Error error, Word detail) {
  if (!process.catches) {
    failure.process = &process;
    fail(error, detail);
  }
  process.context.r[0] = -static_cast<Word>(error);
  process.context.r[1] = detail;
}

}  // namespace weft::kernel
