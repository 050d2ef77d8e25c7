// Says, by name, what a program uses that a tile lacks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::cc {

// The linker flags that make undefined those functions of picolibc that would link but not work.
std::vector<std::string> refusal_flags();

// The `FILE:LINE: cause` for a failed compilation, if its first error is such a use.
std::optional<std::string> explain_compiler(std::string_view log);

// An object that the linker was given, and what the user knows it as.
struct Unit {
  std::string object;
  std::string source;
};

// One `FILE:LINE: cause` line for each different fault of a failed link.
std::string explain_linker(std::string_view log, const std::vector<Unit>& units);

}  // namespace weft::cc
