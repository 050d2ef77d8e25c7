// Running another program, without a shell.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft::host {

// Waits for the command, whose first word is a path, and returns whether its status was 0. Both of
// its output streams go to `log`. Throws Interrupted if a deferred signal arrived meanwhile.
bool run_process(std::vector<std::string> command, const std::filesystem::path& log);

}  // namespace weft::host
