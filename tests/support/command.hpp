// Runs the `weft` command as a user would, in a scratch folder.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "host/files.hpp"

namespace weft::test {

struct Result {
  int status = 0;  // Minus the signal's number, if one ended the command.
  std::string output;
  std::string errors;
};

// The working folder of the commands, which is removed afterwards.
class Workspace {
 public:
  [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }

  // Makes any folders on the way, and returns `name`.
  std::string write(const std::string& name, std::string_view contents) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  Result weft(const std::vector<std::string>& arguments, std::string_view input = {}) const;

  // Runs any program, whose path is the first word.
  Result run(const std::vector<std::string>& command, std::string_view input = {}) const;

  // The two halves of run(). An `output` descriptor stands in for the captured standard output.
  [[nodiscard]] pid_t start(std::vector<std::string> command, std::string_view input = {},
                            int output = -1) const;
  [[nodiscard]] Result finish(pid_t child) const;

 private:
  host::TemporaryFolder folder_;
  host::TemporaryFolder streams_;
};

}  // namespace weft::test
