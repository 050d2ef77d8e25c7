// Confines a program's paths to its root folder.
#include "host/services/root_folder.hpp"

#include <algorithm>
#include <weft/spec/error.hpp>

#include "host/services/failure.hpp"

namespace weft::host {

namespace fs = std::filesystem;
using spec::ServiceError;

RootFolder::RootFolder(const fs::path& folder) {
  std::error_code error;
  folder_ = fs::canonical(folder, error);
  if (error || !fs::is_directory(folder_)) {
    throw InputError{folder.string() + ": the root must be a folder that exists"};
  }
}

fs::path RootFolder::entry(std::string_view name) const {
  fs::path path = locate(name);
  // The root's own entry is in the folder above it.
  if (path == folder_) throw ServiceFailure{ServiceError::kDenied};
  return path;
}

fs::path RootFolder::target(std::string_view name) const {
  const fs::path path = locate(name);
  std::error_code absent;
  return fs::is_symlink(path, absent) ? existing(path) : path;
}

fs::path RootFolder::locate(std::string_view name) const {
  if (name.empty()) throw ServiceFailure{ServiceError::kNotFound};
  if (name.find('\0') != std::string_view::npos) throw ServiceFailure{ServiceError::kInvalid};
  fs::path path = folder_ / name;
  if (!path.has_filename()) path = path.parent_path();
  if (path.filename() == "." || path.filename() == "..") return existing(path);
  return existing(path.parent_path()) / path.filename();
}

fs::path RootFolder::existing(const fs::path& path) const {
  std::error_code error;
  fs::path real = fs::canonical(path, error);
  // Outside the root, the answer must not tell what exists.
  std::error_code ignored;
  if (!contains(error ? fs::weakly_canonical(path, ignored) : real)) {
    throw ServiceFailure{ServiceError::kDenied};
  }
  if (error) throw ServiceFailure::from_errno(error.value());
  return real;
}

bool RootFolder::contains(const fs::path& path) const {
  return std::ranges::mismatch(folder_, path).in1 == folder_.end();
}

}  // namespace weft::host
