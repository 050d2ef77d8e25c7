// The files that a program has open, and what it can do to files by name.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <weft/spec/services.hpp>

#include "host/descriptor.hpp"
#include "host/services/console.hpp"
#include "host/services/root_folder.hpp"

namespace weft::host {

// Handles 0, 1 and 2 are the console. Every call throws ServiceFailure when it cannot be done.
class FileTable {
 public:
  using Handle = std::uint32_t;

  struct Status {
    spec::FileKind kind = spec::FileKind::kFile;
    std::uint32_t bytes = 0;
  };

  static constexpr std::size_t kMaxOpenFiles = 256;

  FileTable(const RootFolder& root, Console& console) : root_{root}, console_{console} {}

  Handle open(std::string_view name, std::uint32_t flags);
  void close(Handle handle);
  std::string read(Handle handle, std::size_t max_bytes);
  void write(Handle handle, std::string_view bytes);
  std::int32_t seek(Handle handle, std::int32_t offset, std::uint32_t origin);
  [[nodiscard]] Status status(Handle handle) const;

  [[nodiscard]] Status status(std::string_view name) const;
  void remove(std::string_view name) const;
  void rename(std::string_view from, std::string_view to) const;
  void make_folder(std::string_view name) const;

 private:
  [[nodiscard]] int descriptor(Handle handle) const;

  const RootFolder& root_;
  Console& console_;
  std::map<Handle, Descriptor> files_;
};

}  // namespace weft::host
