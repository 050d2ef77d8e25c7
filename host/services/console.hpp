// A program's standard streams.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace weft::host {

class Console {
 public:
  enum class Stream { kOutput, kError };

  virtual ~Console() = default;

  virtual void write(Stream stream, std::string_view text) = 0;

  // Waits for the next line, or its first `max_bytes`. Empty at the end of input. Whole lines keep
  // cycle counts independent of how a pipe happens to deliver its bytes.
  virtual std::string read_line(std::size_t max_bytes) = 0;
};

// The standard streams of this process. Throws Interrupted when a signal breaks into a call or the
// reader has gone, and InputError on any other failure, so that no output is lost unnoticed.
class ProcessConsole final : public Console {
 public:
  ProcessConsole();

  void write(Stream stream, std::string_view text) override;
  std::string read_line(std::size_t max_bytes) override;

 private:
  std::string unread_;
};

// Streams held in memory.
class StringConsole final : public Console {
 public:
  void write(Stream stream, std::string_view text) override;
  std::string read_line(std::size_t max_bytes) override;

  std::string input;
  std::string output;
  std::string errors;
};

}  // namespace weft::host
