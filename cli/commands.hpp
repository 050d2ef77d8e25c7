// The subcommands of `weft`. Each has a file of its name, and a row in main.cpp.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

namespace weft::cli {

// Carries out a parsed subcommand and returns the exit status. Bad input throws InputError.
using Action = std::function<int()>;

// Each declares its description and options on `command`, its own subcommand.
Action add_run(CLI::App& command);
Action add_cc(CLI::App& command);
Action add_bench(CLI::App& command);

}  // namespace weft::cli
