// What the lifter needs of a linked ELF file: its sections, relocations and function names.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "compiler/vp_file.hpp"

namespace weft::vp::lifting {

enum class Area : std::uint8_t { kNone, kCode, kReadOnly, kWritable };

struct Section {
  std::uint32_t address = 0;
  Bytes bytes;  // Zeros, where the file has none.
};

struct Relocation {
  unsigned type;
  Area area;  // That of the symbol; the target itself may lie outside it.
  std::uint32_t target;
};

struct Program {
  std::string file_name;
  std::uint32_t entry = 0;
  std::map<Area, Section> sections;
  std::map<std::uint32_t, Relocation> relocations;  // By the address that each applies to.
  std::map<std::uint32_t, std::string> symbols;     // Functions and objects, by address.

  [[noreturn]] void refuse(std::uint32_t address, std::string_view what) const;
};

Program read_program(std::string file, const std::string& name);

}  // namespace weft::vp::lifting
