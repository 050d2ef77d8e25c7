// The VPcode files that the kernel can ask for by name.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace weft::host {

class ToolLibrary {
 public:
  // VPcode files by name. The program that the kernel is to run has the empty name.
  using Files = std::map<std::string, std::string>;

  ToolLibrary(Files files, std::vector<std::filesystem::path> folders);

  // One of the given files, or else NAME.vp, in any letter case, from the first folder that has it.
  // A file is read once, so every tile gets the same. Throws ServiceFailure.
  const std::string& find(const std::string& name);

 private:
  std::vector<std::filesystem::path> folders_;
  Files files_;
};

}  // namespace weft::host
