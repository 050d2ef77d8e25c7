// The assembler alone, for the build: weft_vpasm SOURCE OUT [INCLUDE_DIR...]
#include <fmt/core.h>

#include <exception>

#include "compiler/assembler.hpp"
#include "host/files.hpp"

int main(int argc, char** argv) {
  using namespace weft;
  try {
    if (argc < 3) throw std::invalid_argument{"usage: weft_vpasm SOURCE OUT [INCLUDE_DIR...]"};
    const vp::Bytes file = vp::assemble_file(argv[1], {host::read_file, {argv + 3, argv + argc}});
    host::write_file(argv[2], vp::as_contents(file));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
