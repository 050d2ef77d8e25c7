// Builds models with sim/models/build, and loads them as shared libraries.
#include "sim/model_cache.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>
#include <set>
#include <stdexcept>

#include "host/files.hpp"
#include "host/process.hpp"

namespace weft::sim {
namespace {

namespace fs = std::filesystem;

fs::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache == '/') {
    return fs::path{cache} / "weft";
  }
  const char* home = std::getenv("HOME");
  if (home == nullptr) throw std::runtime_error{"set HOME or XDG_CACHE_HOME, to cache models"};
  return fs::absolute(home) / ".cache/weft";
}

std::size_t hash_inputs(const std::string& description, const fs::path& sources) {
  std::string inputs = description;
  const std::set<fs::path> sorted{fs::recursive_directory_iterator{sources}, {}};
  for (const fs::path& path : sorted) {
    if (!fs::is_regular_file(path)) continue;
    inputs += '\0' + path.lexically_relative(sources).string() + '\0' + host::read_file(path);
  }
  return std::hash<std::string>{}(inputs);
}

// Runs that race to build one model each use a folder of their own, and the last rename wins.
void build(const std::string& part, const std::vector<std::string>& parameters,
           const fs::path& sources, const fs::path& library) {
  fs::create_directories(library.parent_path());
  const host::TemporaryFolder work{library.parent_path()};
  std::vector<std::string> command{sources / "sim/models/build", part, work.path()};
  for (const std::string& parameter : parameters) command.push_back("-G" + parameter);
  const fs::path log = work.path() / "log";
  if (!host::run_process(command, log)) {
    throw std::runtime_error{
        fmt::format("cannot Verilate the {}:\n{}", part, host::read_file(log))};
  }
  fs::rename(work.path() / "model.so", library);
}

}  // namespace

ModelFactory* load_cached_model(const std::string& part, const std::vector<std::string>& parameters,
                                const fs::path& data_folder) {
  const fs::path sources = data_folder / "engine";
  std::string settings;
  for (const std::string& parameter : parameters) settings += " " + parameter;
  const fs::path library =
      cache_folder() / fmt::format("{}-{:016x}.so", part, hash_inputs(settings, sources));
  if (!fs::exists(library)) {
    fmt::print(stderr, "weft: Verilating a {}, once, with{}\n", part, settings);
    build(part, parameters, sources, library);
  }
  // Never closed: models hold its code for as long as they live.
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* factory = handle != nullptr ? dlsym(handle, "weft_make_model") : nullptr;
  if (factory == nullptr) {
    throw std::runtime_error{fmt::format("{}; remove the file to have it rebuilt", dlerror())};
  }
  return reinterpret_cast<ModelFactory*>(factory);
}

}  // namespace weft::sim
