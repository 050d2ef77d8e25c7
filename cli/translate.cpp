// `weft translate`: shows or saves the native code that a tile makes of VPcode.
#include <fmt/core.h>

#include <memory>
#include <weft/spec/error.hpp>
#include <weft/spec/tile.hpp>

#include "cli/commands.hpp"
#include "compiler/native.hpp"
#include "host/files.hpp"
#include "host/services/console.hpp"

namespace weft::cli {

Action add_translate(CLI::App& command) {
  struct Options {
    std::string file;
    std::string output;
    std::string tool;
  };
  const auto options = std::make_shared<Options>();
  command.description("Translate VPcode to RV32IMC, as a tile does, and list the result");
  command.add_option("FILE", options->file, "The VPcode file")->required();
  command.add_option("--tool", options->tool, "Translate only this tool")->type_name("NAME");
  command.add_option("-o", options->output, "Save one tool's raw image instead")->type_name("OUT");

  return [options] {
    if (!options->output.empty()) host::check_writable(options->output, {options->file});
    const vp::Bytes file = vp::verified_file(host::read_file(options->file), options->file);
    std::vector<vp::NativeTool> tools;
    for (const vp::Node* node : vp::find_tools(file, options->tool)) {
      tools.push_back(vp::translate_tool(*node, spec::kMemoryBase, 0, options->file));
    }
    if (tools.empty()) {
      throw InputError{fmt::format("{}: it holds no tool{}{}", options->file,
                                   options->tool.empty() ? "" : " named ", options->tool)};
    }
    if (options->output.empty()) {
      for (const vp::NativeTool& tool : tools) {
        host::ProcessConsole{}.write(host::Console::Stream::kOutput, to_text(tool));
      }
    } else if (tools.size() == 1) {
      host::write_file(options->output, vp::as_contents(tools.front().memory));
    } else {
      throw InputError{fmt::format("{}: it holds {} tools; choose one with --tool", options->file,
                                   tools.size())};
    }
    return 0;
  };
}

}  // namespace weft::cli
