// Reads a linked program with libelf.
#include "compiler/lift/program.hpp"

#include <fmt/core.h>
#include <libelf.h>

#include <memory>
#include <weft/spec/error.hpp>

namespace weft::vp::lifting {
namespace {

class ProgramReader {
 public:
  ProgramReader(std::string file, const std::string& name)
      : file_{std::move(file)}, elf_{nullptr, elf_end} {
    program_.file_name = name;
    elf_version(EV_CURRENT);
    elf_.reset(elf_memory(file_.data(), file_.size()));
  }

  Program read() {
    const Elf32_Ehdr* file = elf32_getehdr(elf_.get());
    require(file != nullptr && file->e_machine == EM_RISCV && file->e_type == ET_EXEC);
    program_.entry = file->e_entry;
    for (std::size_t index = 1; index < file->e_shnum; ++index) {
      const Elf32_Shdr& section = header(index);
      if (area_of(index) != Area::kNone) read_contents(index);
      if (section.sh_type == SHT_SYMTAB) read_symbols(index);
      if (section.sh_type == SHT_RELA && area_of(section.sh_info) != Area::kNone)
        read_relocations(index);
    }
    require(program_.sections.contains(Area::kCode));
    return std::move(program_);
  }

 private:
  void require(bool holds) const {
    if (!holds) throw InputError{program_.file_name + ": not an RV32 program linked for lifting"};
  }

  [[nodiscard]] const Elf32_Shdr& header(std::size_t index) const {
    const Elf32_Shdr* section = elf32_getshdr(elf_getscn(elf_.get(), index));
    require(section != nullptr);
    return *section;
  }

  template <class Entry>
  [[nodiscard]] std::span<const Entry> entries(std::size_t index) const {
    const Elf_Data* data = elf_getdata(elf_getscn(elf_.get(), index), nullptr);
    require(data != nullptr && data->d_buf != nullptr);
    return {static_cast<const Entry*>(data->d_buf), data->d_size / sizeof(Entry)};
  }

  [[nodiscard]] Area area_of(std::size_t index) const {
    if (index == SHN_UNDEF || index >= SHN_LORESERVE) return Area::kNone;
    const Elf32_Word flags = header(index).sh_flags;
    if ((flags & (SHF_ALLOC | SHF_TLS)) != SHF_ALLOC) return Area::kNone;
    return (flags & SHF_EXECINSTR) != 0 ? Area::kCode
           : (flags & SHF_WRITE) != 0   ? Area::kWritable
                                        : Area::kReadOnly;
  }

  void read_contents(std::size_t index) {
    const Elf32_Shdr& source = header(index);
    const auto [place, is_new] = program_.sections.try_emplace(area_of(index), source.sh_addr);
    require(is_new && source.sh_size <= spec::kVpCountLimit && source.sh_addr % 4 == 0);
    if (source.sh_type != SHT_NOBITS && source.sh_size != 0) {
      const auto bytes = entries<std::uint8_t>(index);
      place->second.bytes.assign(bytes.begin(), bytes.end());
    }
    place->second.bytes.resize(source.sh_size);
  }

  void read_symbols(std::size_t index) {
    for (const Elf32_Sym& symbol : entries<Elf32_Sym>(index)) {
      const unsigned type = ELF32_ST_TYPE(symbol.st_info);
      const char* name = elf_strptr(elf_.get(), header(index).sh_link, symbol.st_name);
      if ((type == STT_FUNC || type == STT_OBJECT) && name != nullptr)
        program_.symbols[symbol.st_value] = name;
    }
  }

  void read_relocations(std::size_t index) {
    const auto symbols = entries<Elf32_Sym>(header(index).sh_link);
    for (const Elf32_Rela& entry : entries<Elf32_Rela>(index)) {
      const unsigned type = ELF32_R_TYPE(entry.r_info);
      if (type == R_RISCV_RELAX || type == R_RISCV_ALIGN || type == R_RISCV_NONE) continue;
      require(ELF32_R_SYM(entry.r_info) < symbols.size());
      const Elf32_Sym& symbol = symbols[ELF32_R_SYM(entry.r_info)];
      program_.relocations[entry.r_offset] = {type, area_of(symbol.st_shndx),
                                              symbol.st_value + entry.r_addend};
    }
  }

  std::string file_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;  // Points into file_.
  Program program_;
};

}  // namespace

void Program::refuse(std::uint32_t address, std::string_view what) const {
  const auto after = symbols.upper_bound(address);
  throw InputError{fmt::format("{}: in {}: VPcode cannot express {}", file_name,
                               after == symbols.begin() ? "its start" : std::prev(after)->second,
                               what)};
}

Program read_program(std::string file, const std::string& name) {
  return ProgramReader{std::move(file), name}.read();
}

}  // namespace weft::vp::lifting
