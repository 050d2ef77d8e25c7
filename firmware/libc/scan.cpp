// Makes each call of the scanf family indivisible. The scanning itself is picolibc's.
#include <cstdarg>

#include "firmware/libc/export.hpp"
#include "firmware/libc/stream.hpp"

WEFT_LIBC int fscanf(FILE* file, const char* format, ...) {
  const weft::libc::StreamLock lock{file};
  va_list arguments;
  va_start(arguments, format);
  const int count = vfscanf(file, format, arguments);
  va_end(arguments);
  return count;
}

WEFT_LIBC int vscanf(const char* format, va_list arguments) {
  const weft::libc::StreamLock lock{stdin};
  return vfscanf(stdin, format, arguments);
}

WEFT_LIBC int scanf(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int count = vscanf(format, arguments);
  va_end(arguments);
  return count;
}
