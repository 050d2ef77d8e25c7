// Turns the file that the user names into an image that tiles can boot.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "host/image.hpp"
#include "host/services/services.hpp"

namespace weft::cli {

struct Program {
  host::Image image;  // For VPcode, the kernel.
  host::Environment environment{};
};

// Source is known by its name, and anything else by its contents. `options` are -O, -D and -I
// options, each with its value attached. Throws InputError.
Program prepare_program(const std::filesystem::path& path, const std::vector<std::string>& options,
                        std::uint32_t tile_bytes);

}  // namespace weft::cli
