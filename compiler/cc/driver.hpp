// Compiles C and C++ sources into a tile image, as `weft cc` and `weft run` do.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace weft::cc {

struct Job {
  // Sources, objects and options in the order the user gave them, without `-o OUT`.
  std::vector<std::string> arguments;
  std::filesystem::path output;
  // The prebuilt runtime: the `firmware` folder under `share/weft`.
  std::filesystem::path runtime;
  // The memory of the tiles that the image is for.
  std::uint32_t tile_bytes = 0;
};

// Whether `path` is named like a C, C++ or RISC-V assembly source.
bool is_source(const std::filesystem::path& path);

// Writes `job.output`, whole or not at all, and returns a line that sets its size against tile
// memory (empty with `-c`). The compiler's own diagnostics go to standard error.
// Throws InputError when the options or the program are refused.
std::string compile(const Job& job);

}  // namespace weft::cc
