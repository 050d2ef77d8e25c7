// `weft dis`: prints VPcode as VPASM.
#include <memory>

#include "cli/commands.hpp"
#include "compiler/disassembler.hpp"
#include "host/files.hpp"
#include "host/services/console.hpp"

namespace weft::cli {

Action add_dis(CLI::App& command) {
  struct Options {
    std::string file;
    std::string output;
  };
  const auto options = std::make_shared<Options>();
  command.description("Verify VPcode and print it as VPASM");
  command.add_option("FILE", options->file, "The VPcode file")->required();
  command.add_option("-o", options->output, "Write to this file instead")->type_name("OUT");

  return [options] {
    if (!options->output.empty()) host::check_writable(options->output, {options->file});
    const std::string source =
        vp::disassemble(vp::verified_file(host::read_file(options->file), options->file));
    if (options->output.empty()) {
      host::ProcessConsole{}.write(host::Console::Stream::kOutput, source);
    } else {
      host::write_file(options->output, source);
    }
    return 0;
  };
}

}  // namespace weft::cli
