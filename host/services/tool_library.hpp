// The VPcode files that the kernel can ask for by name.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace weft::host {

class ToolLibrary {
 public:
  ToolLibrary(std::string program, std::vector<std::filesystem::path> folders);

  // The file NAME.vp, in any letter case, from the first folder that has it; the program itself if
  // `name` is empty. A file is read once, so every tile gets the same. Throws ServiceFailure.
  const std::string& find(const std::string& name);

 private:
  std::vector<std::filesystem::path> folders_;
  std::map<std::string, std::string> files_;
};

}  // namespace weft::host
