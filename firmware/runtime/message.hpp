// A fatal error whose message is put together without printf.
#pragma once

#include <initializer_list>

namespace weft::runtime {

// As weft::fail. A long message is cut short.
[[noreturn]] void fail_with(std::initializer_list<const char*> parts, int number = 0);

}  // namespace weft::runtime
