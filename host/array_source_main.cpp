// The build's tool for writing a machine as SystemVerilog: see array_source.hpp.
#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "host/array_source.hpp"
#include "host/files.hpp"

int main(int argc, char** argv) try {
  using namespace weft::host;
  std::string name;
  std::string output;
  TileConfig tile;
  unsigned link_depth = Machine{}.link_depth;

  CLI::App app{"Writes the module weft_machine: a machine, labelled and ready to synthesise."};
  app.option_defaults()->always_capture_default();
  app.add_option("machine", name, "mesh:WxH or hypercube:N")->required();
  app.add_option("output", output, "The SystemVerilog file")->required();
  app.add_option("--stages", tile.stages);
  app.add_option("--threads", tile.threads);
  app.add_option("--memory", tile.memory_bytes)->transform(CLI::AsSizeValue(false));
  app.add_option("--ends", tile.ends);
  app.add_option("--timers", tile.timers);
  app.add_option("--semaphores", tile.semaphores);
  app.add_option("--link-depth", link_depth);
  CLI11_PARSE(app, argc, argv);

  Machine machine = parse_machine(name);
  machine.tile = tile;
  machine.link_depth = link_depth;
  write_file(output, array_source(machine));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 125;
}
