// Assembles and runs VPcode for tests, in the interpreter or on a tile.
#pragma once

#include <random>
#include <string>
#include <string_view>

#include "compiler/vp_file.hpp"
#include "tests/support/command.hpp"
#include "translator/interpreter.hpp"

namespace weft::vp::testing {

// Assembles `source` as t.asm, with tao.inc in reach.
Bytes assemble_text(std::string_view source);

// The same, for the lines between `tool` and `toolend`. The first of them is line 2.
Bytes assemble_tool(std::string_view body);

Bytes read_vp_file(const std::filesystem::path& path);

// The message with which `source` is refused, or "accepted".
std::string refusal(std::string_view source);

// The tool that the build made for a routine instruction.
const Node& routine_tool(const std::string& name);

struct Interpreted {
  std::array<std::uint32_t, kRegisterCount> registers;
  std::string output;  // What it gave to LIB/WRITE.
};

// Runs a file's first tool.
Interpreted interpret(const Bytes& file);
test::Result run_on_tile(const Bytes& file);

// Values of 32 or 64 bits that favour the edge cases of integers and of floats of that size.
std::uint64_t awkward_value(std::mt19937& random, bool pair);

// Gives a changed node its proper checksum again.
void reseal(Bytes& file);

}  // namespace weft::vp::testing
