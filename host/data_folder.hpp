// Where the running command keeps its data.
#pragma once

#include <filesystem>

namespace weft::host {

inline std::filesystem::path command_path() { return std::filesystem::canonical("/proc/self/exe"); }

// PREFIX/share/weft, for a command at PREFIX/bin/weft. A build folder is such a prefix.
inline std::filesystem::path data_folder() {
  return command_path().parent_path().parent_path() / "share/weft";
}

}  // namespace weft::host
