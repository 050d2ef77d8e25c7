// Reading and writing whole files. Failures throw InputError, naming the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace weft::host {

inline constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;

// Refuses a file of more than `max_bytes` without reading the rest of it.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes = kMaxFileBytes);

// Writes the file whole or not at all. A device or pipe, such as /dev/stdout, is written in place.
void write_file(const std::filesystem::path& path, std::string_view contents);

// Throws now if write_file would find nowhere to put `path`, or would replace one of `inputs`.
void check_writable(const std::filesystem::path& path, const std::vector<std::string>& inputs = {});

// A new, empty folder that is removed with its contents.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(
      const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace weft::host
