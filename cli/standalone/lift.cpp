// The lifter alone, for the build: weft_lift PROGRAM.elf OUT TOOL_NAME STACK_BYTES
#include <fmt/core.h>

#include <exception>

#include "compiler/lifter.hpp"
#include "host/files.hpp"

int main(int argc, char** argv) {
  using namespace weft::vp;
  try {
    if (argc != 5)
      throw std::invalid_argument{"usage: weft_lift PROGRAM.elf OUT TOOL_NAME STACK_BYTES"};
    const Bytes node = lift(weft::host::read_file(argv[1]), argv[1], argv[3], std::stoul(argv[4]));
    const Bytes file = make_file({&node, 1});
    verify_file(file, argv[1]);
    weft::host::write_file(argv[2], as_contents(file));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
