// The console on this process's streams, and in memory.
#include "host/services/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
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

// Repeats a read or a write until it moves some bytes, even on a stream that is set not to block.
std::size_t transfer(pollfd stream, std::string_view action, const auto& attempt) {
  for (;;) {
    check_interruption();
    if (const ssize_t count = attempt(); count >= 0) return count;
    check_interruption();
    if (errno != EAGAIN)
      throw InputError{fmt::format("cannot {}: {}", action, std::strerror(errno))};
    ::poll(&stream, 1, -1);
  }
}

}  // namespace

ProcessConsole::ProcessConsole() {
  // The number of a closed stream must not pass to a file that the program opens.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

void ProcessConsole::write(Stream stream, std::string_view text) {
  const int descriptor = stream == Stream::kOutput ? STDOUT_FILENO : STDERR_FILENO;
  const auto attempt = [&] { return ::write(descriptor, text.data(), text.size()); };
  while (!text.empty())
    text.remove_prefix(transfer({descriptor, POLLOUT, 0}, "write output", attempt));
}

std::string ProcessConsole::read_line(std::size_t max_bytes) {
  std::array<char, 4096> block;
  const auto attempt = [&] { return ::read(STDIN_FILENO, block.data(), block.size()); };
  while (unread_.size() < max_bytes && unread_.find('\n') == std::string::npos) {
    const std::size_t count = transfer({STDIN_FILENO, POLLIN, 0}, "read standard input", attempt);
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
