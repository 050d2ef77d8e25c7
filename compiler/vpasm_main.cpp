// The assembler alone, for the build: weft_vpasm SOURCE OUT [INCLUDE_DIR...]
#include <fmt/core.h>

#include <exception>

#include "compiler/assembler.hpp"

int main(int argc, char** argv) {
  try {
    if (argc < 3) throw std::invalid_argument{"usage: weft_vpasm SOURCE OUT [INCLUDE_DIR...]"};
    weft::vp::write_bytes(argv[2], weft::vp::assemble_file(argv[1], {{argv + 3, argv + argc}}));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
