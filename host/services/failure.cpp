// Maps the host's error numbers to those that programs see.
#include "host/services/failure.hpp"

#include <cerrno>

namespace weft::host {

ServiceFailure ServiceFailure::from_errno(int number) {
  using enum spec::ServiceError;
  switch (number) {
    case ENOENT:
      return ServiceFailure{kNotFound};
    case EACCES:
    case ELOOP:
    case EPERM:
    case EROFS:
      return ServiceFailure{kDenied};
    case EEXIST:
      return ServiceFailure{kExists};
    case EBADF:
      return ServiceFailure{kBadHandle};
    case EINVAL:
    case ENAMETOOLONG:
      return ServiceFailure{kInvalid};
    case EISDIR:
      return ServiceFailure{kIsFolder};
    case ENOTDIR:
      return ServiceFailure{kNotFolder};
    case EDQUOT:
    case EFBIG:
    case ENOSPC:
      return ServiceFailure{kNoSpace};
    case EMFILE:
    case ENFILE:
      return ServiceFailure{kTooMany};
    case ESPIPE:
      return ServiceFailure{kNotSeekable};
    case ENOTEMPTY:
      return ServiceFailure{kNotEmpty};
    default:
      return ServiceFailure{kIo};
  }
}

}  // namespace weft::host
