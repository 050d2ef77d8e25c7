// Looks for tools beside the program, and then among the system's.
#include "host/services/tool_library.hpp"

#include <strings.h>

#include <optional>
#include <utility>

#include "host/files.hpp"
#include "host/services/failure.hpp"

namespace weft::host {
namespace {

namespace fs = std::filesystem;

// Only what a folder lists can match, so `..` and absolute names lead nowhere.
std::optional<fs::path> find_ignoring_case(fs::path place, const fs::path& name) {
  for (const fs::path& part : name) {
    std::optional<fs::path> match;
    std::error_code unreadable;
    for (const fs::path& entry : fs::directory_iterator{place, unreadable}) {
      if (::strcasecmp(entry.filename().c_str(), part.c_str()) != 0) continue;
      if (!match || entry < *match) match = entry;
    }
    if (!match) return std::nullopt;
    place = *match;
  }
  std::error_code absent;
  if (!fs::is_regular_file(place, absent)) return std::nullopt;
  return place;
}

}  // namespace

ToolLibrary::ToolLibrary(Files files, const RootFolder& root, fs::path program_folder,
                         fs::path system_folder)
    : root_{root},
      program_folder_{std::move(program_folder)},
      system_folder_{std::move(system_folder)},
      files_{std::move(files)} {}

const std::string& ToolLibrary::find(const std::string& name) {
  if (const auto known = files_.find(name); known != files_.end()) return known->second;
  if (name.find('\0') != std::string::npos) throw ServiceFailure{spec::ServiceError::kInvalid};
  if (const auto path = find_ignoring_case(program_folder_, name + ".vp")) {
    return files_[name] = read_file(root_.target(path->string()));
  }
  if (const auto path = find_ignoring_case(system_folder_, name + ".vp")) {
    return files_[name] = read_file(*path);
  }
  throw ServiceFailure{spec::ServiceError::kNotFound};
}

}  // namespace weft::host
