// `weft as`: assembles VPASM into VPcode.
#include <memory>

#include "cli/commands.hpp"
#include "compiler/assembler.hpp"
#include "host/data_folder.hpp"
#include "host/files.hpp"

namespace weft::cli {

Action add_as(CLI::App& command) {
  struct Options {
    std::string source;
    std::string output;
    std::vector<std::string> folders;
  };
  const auto options = std::make_shared<Options>();
  command.description("Assemble VPASM into VPcode");
  command.add_option("SOURCE", options->source, "The VPASM source")->required();
  command.add_option("-o", options->output, "The VPcode file to write")
      ->type_name("OUT")
      ->required();
  command.add_option("-I", options->folders, "Also look for included files here")
      ->type_name("DIR")
      ->allow_extra_args(false);

  return [options] {
    host::check_writable(options->output, {options->source});
    vp::AssemblerOptions assembler{host::read_file,
                                   {options->folders.begin(), options->folders.end()}};
    assembler.include_dirs.push_back(host::data_folder() / "include");
    host::write_file(options->output,
                     vp::as_contents(vp::assemble_file(options->source, assembler)));
    return 0;
  };
}

}  // namespace weft::cli
