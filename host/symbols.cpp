// Finds functions with libelf, and source lines with libdw.
#include "host/source_location.hpp"

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fmt/core.h>
#include <gelf.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace weft::host {
namespace {

struct Line {
  const char* file = nullptr;
  Dwarf_Word number = 0;
};

// Template arguments and parameters can run to pages, and the line says which function is meant.
std::string without_arguments(std::string_view name) {
  std::string plain;
  int depth = 0;
  for (const char letter : name) {
    if (letter == '<' || letter == '(' || letter == '[') ++depth;
    if (depth == 0) plain += letter;
    if (letter == '>' || letter == ')' || letter == ']') --depth;
  }
  return depth == 0 ? plain : std::string{name};  // An operator such as << does not balance.
}

std::string demangled(const char* symbol) {
  if (!std::string_view{symbol}.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name{
      abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free};
  return name ? without_arguments(name.get()) : symbol;
}

std::string function_at(Elf& elf, std::uint32_t address) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(&elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* symbols = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(symbols, i, &symbol) != nullptr; ++i) {
      if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
      if (address - symbol.st_value >= symbol.st_size) continue;
      if (const char* name = elf_strptr(&elf, header.sh_link, symbol.st_name)) {
        return demangled(name);
      }
    }
  }
  return {};
}

Dwarf_Word attribute(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute found;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &found), &value);
  return value;
}

// Appends the line of each inlined call under `parent` that holds `address`, outermost first.
void find_inlined_calls(Dwarf_Die& parent, Dwarf_Files* files, std::uint32_t address,
                        std::vector<Line>& lines) {
  Dwarf_Die entry;
  for (int end = dwarf_child(&parent, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    if (dwarf_tag(&entry) != DW_TAG_namespace && dwarf_haspc(&entry, address) != 1) continue;
    if (dwarf_tag(&entry) == DW_TAG_inlined_subroutine) {
      lines.push_back({dwarf_filesrc(files, attribute(entry, DW_AT_call_file), nullptr, nullptr),
                       attribute(entry, DW_AT_call_line)});
    }
    find_inlined_calls(entry, files, address, lines);
  }
}

// The lines that `address` is in, from the function's own to that of the innermost inlined code.
std::vector<Line> lines_at(Dwarf& dwarf, std::uint32_t address) {
  std::vector<Line> lines;
  Dwarf_Die unit;
  for (Dwarf_CU* next = nullptr;
       dwarf_get_units(&dwarf, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
    if (dwarf_haspc(&unit, address) != 1) continue;
    Dwarf_Line* line = dwarf_getsrc_die(&unit, address);
    Dwarf_Files* files = nullptr;
    int number = 0;
    if (dwarf_lineno(line, &number) != 0 || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) break;
    find_inlined_calls(unit, files, address, lines);
    lines.push_back({dwarf_linesrc(line, nullptr, nullptr), static_cast<Dwarf_Word>(number)});
    break;
  }
  std::erase_if(lines, [](Line line) { return line.file == nullptr || line.number == 0; });
  return lines;
}

bool is_library_header(Line line) {
  return std::string_view{line.file}.find("/include/") != std::string_view::npos;
}

}  // namespace

std::string locate(Elf& elf, std::uint32_t address) {
  std::string function = function_at(elf, address);
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{dwarf_begin_elf(&elf, DWARF_C_READ, nullptr),
                                                      dwarf_end};
  if (function.empty() || !dwarf) return function;
  std::vector<Line> lines = lines_at(*dwarf, address);
  while (lines.size() > 1 && is_library_header(lines.back())) lines.pop_back();
  if (lines.empty()) return function;
  return fmt::format("{} ({}:{})", function,
                     std::filesystem::path{lines.back().file}.filename().string(),
                     lines.back().number);
}

}  // namespace weft::host
