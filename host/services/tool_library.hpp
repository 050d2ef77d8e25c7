// The VPcode files that the kernel can ask for by name.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "host/services/root_folder.hpp"

namespace weft::host {

class ToolLibrary {
 public:
  // VPcode files by name. The program that the kernel is to run has the empty name.
  using Files = std::map<std::string, std::string>;

  ToolLibrary(Files files, const RootFolder& root, std::filesystem::path program_folder,
              std::filesystem::path system_folder);

  // One of the given files, or else NAME.vp, in any letter case, from the program's folder or
  // the system's. The former must be under the root. A file is read once, so every tile gets the
  // same. Throws ServiceFailure.
  const std::string& find(const std::string& name);

 private:
  const RootFolder& root_;
  std::filesystem::path program_folder_;
  std::filesystem::path system_folder_;
  Files files_;
};

}  // namespace weft::host
