// Runs a function on another stack, under that stack's limit.
#pragma once

#include <weft/hw.hpp>

namespace weft::runtime {

void call_on_stack(void* argument, void (*function)(void*), hw::Word limit, hw::Word top);

}  // namespace weft::runtime
