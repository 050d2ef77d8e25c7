// The console on this process's streams, and in memory.
#include "host/services/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <weft/spec/error.hpp>

#include "host/interruption.hpp"

namespace weft::host {
namespace {

std::string take_line(std::string& text, std::size_t max_bytes) {
  const std::size_t newline = text.find('\n');
  const std::size_t length = newline == std::string::npos ? text.size() : newline + 1;
  std::string line = text.substr(0, std::min(length, max_bytes));
  text.erase(0, line.size());
  return line;
}

std::size_t transferred(ssize_t count, std::string_view action) {
  check_interruption();
  if (count < 0) throw InputError{fmt::format("cannot {}: {}", action, std::strerror(errno))};
  return count;
}

}  // namespace

void ProcessConsole::write(Stream stream, std::string_view text) {
  const int descriptor = stream == Stream::kOutput ? STDOUT_FILENO : STDERR_FILENO;
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    text.remove_prefix(transferred(count, "write output"));
  }
}

std::string ProcessConsole::read_line(std::size_t max_bytes) {
  std::array<char, 4096> block;
  while (unread_.size() < max_bytes && unread_.find('\n') == std::string::npos) {
    check_interruption();
    const std::size_t count =
        transferred(::read(STDIN_FILENO, block.data(), block.size()), "read standard input");
    if (count == 0) break;
    unread_.append(block.data(), count);
  }
  return take_line(unread_, max_bytes);
}

void StringConsole::write(Stream stream, std::string_view text) {
  (stream == Stream::kOutput ? output : errors) += text;
}

std::string StringConsole::read_line(std::size_t max_bytes) { return take_line(input, max_bytes); }

}  // namespace weft::host
