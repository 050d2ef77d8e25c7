// The host's files, as the C library uses them. A failure returns -1 and sets errno.
#pragma once

#include <weft/host.hpp>

#include <cstddef>

namespace weft::libc {

// Gives the call's result, and turns a service's error into errno.
int checked(const HostCall& call);
int call_with_path(Service service, const char* path, hw::Word a = 0);

// `flags` are those of POSIX's open.
int open_file(const char* path, int flags);
int close_file(int handle);
int read_file(int handle, void* data, std::size_t bytes);
int write_file(int handle, const void* data, std::size_t bytes);
int seek_file(int handle, long offset, int whence);

}  // namespace weft::libc
