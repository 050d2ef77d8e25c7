// `weft cc`: compiles C and C++ into a tile image.
#include <fmt/core.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/machine_options.hpp"
#include "compiler/cc/driver.hpp"
#include "host/data_folder.hpp"

namespace weft::cli {

Action add_cc(CLI::App& command) {
  struct Options {
    std::string output;
    MachineOptions machine;
  };
  const auto options = std::make_shared<Options>();
  command.description("Compile C and C++ into an ELF image");
  command.footer("Sources and the usual -c, -O, -D, -I, -g and -W options may come in any order.");
  command.allow_extras();
  command.add_option("-o", options->output, "The image to write")->type_name("OUT")->required();
  options->machine.add_tile_to(command);

  return [options, &command] {
    const std::string size =
        cc::compile({.arguments = command.remaining(),
                     .output = options->output,
                     .runtime = host::data_folder() / "firmware",
                     .tile_bytes = options->machine.machine().tile.memory_bytes});
    if (!size.empty()) fmt::print(stderr, "{}\n", size);
    return 0;
  };
}

}  // namespace weft::cli
