// The POSIX calls on files and descriptors. A descriptor is the host's handle.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "firmware/libc/export.hpp"
#include "firmware/libc/files.hpp"

using weft::HostCall;
using weft::Service;
using weft::spec::FileKind;
namespace libc = weft::libc;

namespace {

int describe(int handle, const char* path, struct stat* status) {
  HostCall call(Service::kStatus, handle, 0, 0, path, std::strlen(path));
  if (libc::checked(call) < 0) return -1;
  *status = {};
  call.read(&status->st_size, sizeof(weft::hw::Word));
  const auto kind = static_cast<FileKind>(call.result());
  status->st_mode = kind == FileKind::kFile     ? S_IFREG | 0644
                    : kind == FileKind::kFolder ? S_IFDIR | 0755
                                                : S_IFCHR | 0644;
  status->st_nlink = 1;
  return 0;
}

constexpr int kNoHandle = -1;

int describe(const char* path, struct stat* status) {
  if (*path != '\0') return describe(kNoHandle, path, status);
  errno = ENOENT;
  return -1;
}

}  // namespace

WEFT_LIBC int open(const char* path, int flags, ...) { return libc::open_file(path, flags); }
WEFT_LIBC int creat(const char* path, mode_t /*mode*/) {
  return libc::open_file(path, O_WRONLY | O_CREAT | O_TRUNC);
}
WEFT_LIBC int close(int handle) { return libc::close_file(handle); }
WEFT_LIBC ssize_t read(int handle, void* data, std::size_t bytes) {
  return libc::read_file(handle, data, bytes);
}
WEFT_LIBC ssize_t write(int handle, const void* data, std::size_t bytes) {
  return libc::write_file(handle, data, bytes);
}
WEFT_LIBC off_t lseek(int handle, off_t offset, int whence) {
  return libc::seek_file(handle, offset, whence);
}

WEFT_LIBC int stat(const char* path, struct stat* status) { return describe(path, status); }
WEFT_LIBC int fstat(int handle, struct stat* status) { return describe(handle, "", status); }
WEFT_LIBC int access(const char* path, int /*mode*/) {
  struct stat status{};
  return describe(path, &status);
}
// A program's output must not depend on where the host sends it.
WEFT_LIBC int isatty(int /*handle*/) { return 0; }

WEFT_LIBC int unlink(const char* path) { return libc::call_with_path(Service::kRemove, path); }
WEFT_LIBC int rmdir(const char* path) { return libc::call_with_path(Service::kRemove, path); }
WEFT_LIBC int mkdir(const char* path, mode_t /*mode*/) {
  return libc::call_with_path(Service::kMakeFolder, path);
}

WEFT_LIBC int rename(const char* from, const char* to) {
  const std::size_t first = std::strlen(from);
  const std::size_t second = std::strlen(to);
  auto* both = static_cast<char*>(__builtin_alloca(first + second + 1));
  std::memcpy(both, from, first + 1);
  std::memcpy(both + first, to, second + 1);
  return libc::checked(HostCall(Service::kRename, first, 0, 0, both, first + second));
}
