// A program's files, on POSIX calls.
#include "host/services/file_table.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <limits>

#include "host/services/failure.hpp"

namespace weft::host {
namespace {

using spec::FileKind;
using spec::OpenFlag;
using spec::ServiceError;

constexpr FileTable::Handle kFirstFile = spec::kStandardError + 1;
constexpr off_t kMaxOffset = std::numeric_limits<std::int32_t>::max();

template <typename Result>
Result checked(Result result) {
  if (result < 0) throw ServiceFailure::from_errno(errno);
  return result;
}

int posix_flags(std::uint32_t flags) {
  const auto has = [&](OpenFlag flag) { return (flags & static_cast<std::uint32_t>(flag)) != 0; };
  int result = has(OpenFlag::kRead) ? O_RDWR : O_WRONLY;
  if (!has(OpenFlag::kWrite)) {
    if (!has(OpenFlag::kRead) || has(OpenFlag::kTruncate)) {
      throw ServiceFailure{ServiceError::kInvalid};
    }
    result = O_RDONLY;
  }
  if (has(OpenFlag::kCreate)) result |= O_CREAT;
  if (has(OpenFlag::kTruncate)) result |= O_TRUNC;
  if (has(OpenFlag::kAppend)) result |= O_APPEND;
  if (has(OpenFlag::kExclusive)) result |= O_EXCL;
  return result;
}

FileTable::Status describe(const struct stat& facts) {
  if (S_ISDIR(facts.st_mode)) return {.kind = FileKind::kFolder};
  return {FileKind::kFile, static_cast<std::uint32_t>(std::min(facts.st_size, kMaxOffset))};
}

}  // namespace

FileTable::Handle FileTable::open(std::string_view name, std::uint32_t flags) {
  if (files_.size() == kMaxOpenFiles) throw ServiceFailure{ServiceError::kTooMany};
  const std::filesystem::path path = root_.target(name);
  std::error_code absent;
  if (is_directory(path, absent)) throw ServiceFailure{ServiceError::kIsFolder};
  // A pipe could block the host for ever, and a device is not a file under the root.
  if (is_other(path, absent)) throw ServiceFailure{ServiceError::kDenied};
  Descriptor file{checked(::open(path.c_str(), posix_flags(flags) | O_NOFOLLOW | O_CLOEXEC, 0666))};
  Handle handle = kFirstFile;
  while (files_.contains(handle)) ++handle;
  files_.emplace(handle, std::move(file));
  return handle;
}

void FileTable::close(Handle handle) {
  if (handle < kFirstFile) return;  // Other tiles may still be using the console.
  if (files_.erase(handle) == 0) throw ServiceFailure{ServiceError::kBadHandle};
}

std::string FileTable::read(Handle handle, std::size_t max_bytes) {
  if (handle == spec::kStandardInput) return console_.read_line(max_bytes);
  std::string bytes(max_bytes, '\0');
  bytes.resize(checked(::read(descriptor(handle), bytes.data(), bytes.size())));
  return bytes;
}

void FileTable::write(Handle handle, std::string_view bytes) {
  if (handle == spec::kStandardOutput || handle == spec::kStandardError) {
    console_.write(
        handle == spec::kStandardOutput ? Console::Stream::kOutput : Console::Stream::kError,
        bytes);
  } else if (!write_all(descriptor(handle), bytes)) {
    throw ServiceFailure::from_errno(errno);
  }
}

std::int32_t FileTable::seek(Handle handle, std::int32_t offset, std::uint32_t origin) {
  constexpr std::array kOrigins{SEEK_SET, SEEK_CUR, SEEK_END};
  if (handle < kFirstFile) throw ServiceFailure{ServiceError::kNotSeekable};
  if (origin >= kOrigins.size()) throw ServiceFailure{ServiceError::kInvalid};
  const int file = descriptor(handle);
  const off_t before = checked(::lseek(file, 0, SEEK_CUR));
  const off_t after = checked(::lseek(file, offset, kOrigins[origin]));
  if (after > kMaxOffset) {
    checked(::lseek(file, before, SEEK_SET));
    throw ServiceFailure{ServiceError::kInvalid};
  }
  return static_cast<std::int32_t>(after);
}

FileTable::Status FileTable::status(Handle handle) const {
  if (handle < kFirstFile) return {.kind = FileKind::kConsole};
  struct stat facts = {};
  checked(::fstat(descriptor(handle), &facts));
  return describe(facts);
}

FileTable::Status FileTable::status(std::string_view name) const {
  struct stat facts = {};
  checked(::stat(root_.target(name).c_str(), &facts));
  return describe(facts);
}

void FileTable::remove(std::string_view name) const {
  checked(std::remove(root_.entry(name).c_str()));
}

void FileTable::rename(std::string_view from, std::string_view to) const {
  checked(std::rename(root_.entry(from).c_str(), root_.entry(to).c_str()));
}

void FileTable::make_folder(std::string_view name) const {
  checked(::mkdir(root_.entry(name).c_str(), 0777));
}

int FileTable::descriptor(Handle handle) const {
  const auto found = files_.find(handle);
  if (found == files_.end()) throw ServiceFailure{ServiceError::kBadHandle};
  return found->second.get();
}

}  // namespace weft::host
