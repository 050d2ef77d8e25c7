// The VPASM assembler.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/vp_file.hpp"

namespace weft::vp {

struct AssemblerOptions {
  // Gives a file's contents, or throws InputError, as it must if they exceed `max_bytes`.
  std::function<std::string(const std::filesystem::path& path, std::size_t max_bytes)> read_file{};
  // Searched in order, after the folder of the file that includes.
  std::vector<std::filesystem::path> include_dirs{};
};

// Each returns a whole VPcode file, or throws InputError with `FILE:LINE:COLUMN: cause`.
Bytes assemble_file(const std::filesystem::path& path, const AssemblerOptions& options);
Bytes assemble(std::string_view source, const std::filesystem::path& path,
               const AssemblerOptions& options);

}  // namespace weft::vp
