// Makes each call of the scanf family indivisible. `weft cc` has the linker put this in front of
// picolibc's vfscanf, which does the scanning.
#include <cstdarg>
#include <cstring>

#include "firmware/libc/stream.hpp"

extern "C" int __real_vfscanf(FILE* file, const char* format, va_list arguments);

extern "C" int __wrap_vfscanf(FILE* file, const char* format, va_list arguments) {
  // picolibc would store a float in it.
  for (const char* at = format; (at = std::strchr(at, '%')) != nullptr;) {
    do {
      ++at;
    } while (*at >= '0' && *at <= '9');
    if (*at == 'L') weft::fail("scanf cannot read a long double: use strtold");
    if (*at == '%') ++at;
  }
  const weft::libc::StreamLock lock{file};
  return __real_vfscanf(file, format, arguments);
}
