// Lifts a linked RV32 program of sixteen registers into a VPcode tool.
#pragma once

#include <cstdint>
#include <string>

#include "compiler/vp_file.hpp"

namespace weft::vp {

// The ELF file was compiled and linked as compiler/lift/lift.cmake does it, and its entry becomes
// the tool's. Returns a node. Throws InputError, naming the function, for what cannot be lifted.
Bytes lift(std::string elf, const std::string& file_name, const std::string& tool_name,
           std::uint32_t stack_size);

}  // namespace weft::vp
