// The `weft` command: picks a subcommand, and turns what it throws into an exit status.
#include <cstdio>
#include <exception>
#include <map>

#include "cli/commands.hpp"
#include "host/exit_status.hpp"
#include "host/interruption.hpp"

namespace weft::cli {
namespace {

int dispatch(int argc, char** argv) {
  CLI::App app{"Weft: an open many-core computer", "weft"};
  app.set_version_flag("--version", "weft " WEFT_VERSION);
  app.require_subcommand(1);
  std::map<const CLI::App*, Action> actions;
  const auto add = [&](const char* name, Action (*declare)(CLI::App&)) {
    CLI::App* command = app.add_subcommand(name);
    actions[command] = declare(*command);
  };
  add("run", add_run);
  add("cc", add_cc);
  add("bench", add_bench);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  }
  return actions.at(app.get_subcommands().front())();
}

}  // namespace
}  // namespace weft::cli

int main(int argc, char** argv) {
  int status = weft::host::kBadInputStatus;
  try {
    status = weft::cli::dispatch(argc, argv);
  } catch (const weft::host::Interrupted&) {
    status = weft::host::kInterruptedStatus;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "weft: %s\n", error.what());
  }
  weft::host::deliver_deferred_signal();
  return status;
}
