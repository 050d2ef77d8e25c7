// Reading and writing whole files.
#include "host/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <weft/spec/error.hpp>

#include "host/descriptor.hpp"

namespace weft::host {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::string_view action, int error = errno) {
  throw InputError{fmt::format("{}: cannot {}: {}", path.string(), action, std::strerror(error))};
}

// Replacing the file that /dev/stdout is redirected to would lose what is already in it.
bool is_stream(const fs::path& path) {
  std::error_code absent;
  return fs::is_other(path, absent) || path.parent_path() == "/dev" ||
         path.parent_path() == "/dev/fd";
}

// Following links first keeps a link that names the output a link.
fs::path destination(const fs::path& path) {
  std::error_code error;
  fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) fail(path, "write", error.value());
  return resolved;
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!file) fail(path, "read");
  std::string contents;
  std::array<char, 1 << 16> block;
  while (const ssize_t count = ::read(file.get(), block.data(), block.size())) {
    if (count < 0) fail(path, "read");
    contents.append(block.data(), count);
    if (contents.size() > max_bytes) {
      throw InputError{fmt::format("{}: larger than {} bytes", path.string(), max_bytes)};
    }
  }
  return contents;
}

void write_file(const fs::path& path, std::string_view contents) {
  if (is_stream(path)) {
    const Descriptor stream{::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)};
    if (!stream || !write_all(stream.get(), contents)) fail(path, "write");
    return;
  }
  const fs::path target = destination(path);
  const fs::path draft = target.parent_path() / fmt::format(".weft-{}.part", ::getpid());
  const Descriptor file{::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
  if (!file) fail(path, "write");
  if (!write_all(file.get(), contents) || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    ::unlink(draft.c_str());
    fail(path, "write", error);
  }
}

void check_writable(const fs::path& path, const std::vector<std::string>& inputs) {
  if (is_stream(path)) return;
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(input, path, absent)) {
      throw InputError{input + ": the output would replace this input"};
    }
  }
  const fs::path target = destination(path);
  if (fs::is_directory(target)) fail(path, "write", EISDIR);
  if (::access((target.parent_path() / "").c_str(), W_OK) != 0) fail(path, "write");
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string pattern = parent / "weft-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) fail(parent, "make a temporary folder");
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace weft::host
