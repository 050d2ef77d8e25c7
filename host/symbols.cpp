// Finds functions with libelf, and source lines with libdw.
#include "host/symbols.hpp"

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
  // What is left of "(anonymous namespace)::".
  for (std::size_t at = 0; (at = plain.find("::::")) != std::string::npos;) plain.erase(at, 2);
  if (plain.starts_with("::")) plain.erase(0, 2);
  if (plain.ends_with(" const")) plain.erase(plain.rfind(' '));
  return depth == 0 ? plain : std::string{name};  // An operator such as << does not balance.
}

std::string demangled(const char* symbol) {
  if (!std::string_view{symbol}.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name{
      abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr), std::free};
  return name ? without_arguments(name.get()) : symbol;
}

struct Symbol {
  const char* name;
  GElf_Sym entry;
};

std::vector<Symbol> all_symbols(Elf& elf) {
  std::vector<Symbol> symbols;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(&elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(table, i, &entry) != nullptr; ++i) {
      const char* name = elf_strptr(&elf, header.sh_link, entry.st_name);
      if (name != nullptr) symbols.push_back({name, entry});
    }
  }
  return symbols;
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

std::optional<std::uint32_t> Symbols::address_of(std::string_view name) const {
  for (const Symbol& symbol : all_symbols(elf_)) {
    if (symbol.name == name) return symbol.entry.st_value;
  }
  return std::nullopt;
}

std::string Symbols::function_at(std::uint32_t address) const {
  for (const auto& [name, entry] : all_symbols(elf_)) {
    if (GELF_ST_TYPE(entry.st_info) == STT_FUNC && address - entry.st_value < entry.st_size) {
      return demangled(name);
    }
  }
  return {};
}

std::string Symbols::locate(std::uint32_t address) const {
  const std::string function = function_at(address);
  return (function.empty() ? "" : " in " + function) + line_at(address);
}

std::string Symbols::line_at(std::uint32_t address) const {
  const std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf{dwarf_begin_elf(&elf_, DWARF_C_READ, nullptr),
                                                      dwarf_end};
  if (!dwarf) return {};
  std::vector<Line> lines = lines_at(*dwarf, address);
  while (lines.size() > 1 && is_library_header(lines.back())) lines.pop_back();
  if (lines.empty()) return {};
  const auto [file, number] = lines.back();
  return fmt::format(" ({}:{})", std::filesystem::path{file}.filename().string(), number);
}

}  // namespace weft::host
