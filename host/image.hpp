// A program for tiles, read from an ELF file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "host/symbols.hpp"

namespace weft::host {

// Whole words to be placed in every tile's memory.
struct Segment {
  std::uint32_t address = 0;
  std::vector<std::uint32_t> words;
};

class Image {
 public:
  // Throws InputError, beginning with `name`, unless `file` holds a sound RV32 executable.
  Image(std::string name, std::string_view file);

  [[nodiscard]] static bool looks_like_elf(std::string_view file);

  [[nodiscard]] std::uint32_t entry() const { return entry_; }

  // Everything that the file gives a value, and any gaps between.
  [[nodiscard]] const Segment& contents() const { return contents_; }

  // Throws InputError unless the image, uninitialised data included, fits in such a tile.
  void check_fits(std::uint32_t memory_bytes) const;

  [[nodiscard]] Symbols symbols() const { return Symbols{*elf_}; }
  [[nodiscard]] Elf& elf() const { return *elf_; }

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  void read_header();
  void read_segments();

  std::string name_;
  std::vector<char> file_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;  // Points into file_.
  std::uint32_t entry_ = 0;
  std::uint32_t bytes_needed_ = 0;
  Segment contents_;
};

}  // namespace weft::host
