// Joins the parts of a fatal message.
#include "firmware/runtime/message.hpp"

#include <weft/tile.hpp>

namespace weft::runtime {

void fail_with(std::initializer_list<const char*> parts, int number) {
  char text[256];
  std::size_t length = 0;
  for (const char* part : parts) {
    while (*part != '\0' && length < sizeof text - 1) text[length++] = *part++;
  }
  text[length] = '\0';
  fail(text, number);
}

}  // namespace weft::runtime
