// The one folder whose contents a program may reach.
#pragma once

#include <filesystem>
#include <string_view>

namespace weft::host {

// A program's relative paths start here. Both lookups throw ServiceFailure for a path that leads
// outside, whether by `..`, a symbolic link or an absolute name.
class RootFolder {
 public:
  // Throws InputError unless `folder` is one.
  explicit RootFolder(const std::filesystem::path& folder);

  // The folder entry that `name` stands for, which may be a link and need not exist.
  [[nodiscard]] std::filesystem::path entry(std::string_view name) const;

  // The same with links followed, so that the result is never a link.
  [[nodiscard]] std::filesystem::path target(std::string_view name) const;

 private:
  [[nodiscard]] std::filesystem::path locate(std::string_view name) const;
  [[nodiscard]] std::filesystem::path existing(const std::filesystem::path& path) const;
  [[nodiscard]] bool contains(const std::filesystem::path& path) const;

  std::filesystem::path folder_;
};

}  // namespace weft::host
