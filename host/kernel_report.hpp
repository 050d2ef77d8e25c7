// Explains a stopped kernel, by reading its tables out of tile memory.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::host {

// The symbol in the kernel's image at which its tables start.
inline constexpr std::string_view kKernelRootSymbol = "weft_kernel_root";

class KernelReport {
 public:
  // Asked only for aligned addresses inside tile memory.
  using ReadWord = std::function<std::uint32_t(unsigned tile, std::uint32_t address)>;

  struct Failure {
    int status = 0;
    std::string message;
  };

  KernelReport(ReadWord read_word, std::uint32_t root, std::uint32_t memory_bytes);

  // Why the kernel on a tile gave up and parked a thread, if it did.
  [[nodiscard]] std::optional<Failure> failure(unsigned tile) const;

  // Text to follow a trap's PC: " in tool 'NAME' at offset N, process ...". May be empty.
  [[nodiscard]] std::string locate(unsigned tile, unsigned thread, std::uint32_t pc) const;

  // One line for each thing on a tile that waits: a process, held mail or unstarted work.
  [[nodiscard]] std::vector<std::string> waits(unsigned tile) const;

 private:
  ReadWord read_word_;
  std::uint32_t root_;
  std::uint32_t memory_bytes_;
};

}  // namespace weft::host
