// Turns file operations into calls to the host.
#include "firmware/libc/files.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>

namespace weft::libc {
namespace {

std::size_t one_payload(std::size_t bytes) {
  return bytes < spec::kMaxServicePayload ? bytes : spec::kMaxServicePayload;
}

std::uint8_t errno_of(spec::ServiceError error) {
  switch (error) {
    using enum spec::ServiceError;
    case kNotFound:
      return ENOENT;
    case kDenied:
      return EACCES;
    case kExists:
      return EEXIST;
    case kBadHandle:
      return EBADF;
    case kInvalid:
      return EINVAL;
    case kIsFolder:
      return EISDIR;
    case kNotFolder:
      return ENOTDIR;
    case kNoSpace:
      return ENOSPC;
    case kTooMany:
      return EMFILE;
    case kNotSeekable:
      return ESPIPE;
    case kNotEmpty:
      return ENOTEMPTY;
    case kUnknownService:
      return ENOSYS;
    default:
      return EIO;
  }
}

}  // namespace

int checked(const HostCall& call) {
  if (call.result() >= 0) return call.result();
  errno = errno_of(static_cast<spec::ServiceError>(-call.result()));
  return -1;
}

int call_with_path(Service service, const char* path, hw::Word a) {
  return checked(HostCall{service, a, 0, 0, path, one_payload(std::strlen(path))});
}

int open_file(const char* path, int flags) {
  using enum spec::OpenFlag;
  const auto flag = [](bool wanted, spec::OpenFlag bit) {
    return wanted ? static_cast<hw::Word>(bit) : 0;
  };
  const int access = flags & O_ACCMODE;
  return call_with_path(
      Service::kOpen, path,
      flag(access != O_WRONLY, kRead) | flag(access != O_RDONLY, kWrite) |
          flag((flags & O_CREAT) != 0, kCreate) | flag((flags & O_TRUNC) != 0, kTruncate) |
          flag((flags & O_APPEND) != 0, kAppend) | flag((flags & O_EXCL) != 0, kExclusive));
}

int close_file(int handle) { return checked(HostCall(Service::kClose, handle)); }

int read_file(int handle, void* data, std::size_t bytes) {
  HostCall call(Service::kRead, handle, one_payload(bytes));
  call.read(data, call.size());
  return checked(call);
}

int write_file(int handle, const void* data, std::size_t bytes) {
  std::size_t done = 0;
  do {
    const int count =
        checked(HostCall(Service::kWrite, handle, 0, 0, static_cast<const char*>(data) + done,
                         one_payload(bytes - done)));
    if (count < 0) return -1;
    done += count;
  } while (done < bytes);
  return static_cast<int>(done);
}

int seek_file(int handle, long offset, int whence) {
  return checked(HostCall(Service::kSeek, handle, offset, whence));
}

}  // namespace weft::libc
