// Compiles, assembles or just reads a program.
#include "cli/program.hpp"

#include <weft/spec/error.hpp>

#include "compiler/cc/driver.hpp"
#include "host/data_folder.hpp"
#include "host/files.hpp"

namespace weft::cli {

Program prepare_program(const std::filesystem::path& path, const std::vector<std::string>& options,
                        std::uint32_t tile_bytes) {
  return {host::Image{path, host::read_file(path)}};
}

}  // namespace weft::cli
