// VPASM source as lines of tokens, and a cursor that reads one line.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <weft/spec/error.hpp>

namespace weft::vp::vpasm {

struct Location {
  std::string_view file;
  unsigned line = 0;
  unsigned column = 0;

  [[nodiscard]] std::string text() const;
};

[[noreturn]] void fail(const Location& where, std::string_view cause);

struct Token {
  enum class Kind : std::uint8_t { kName, kNumber, kString, kSign, kEnd };
  Kind kind = Kind::kEnd;
  std::string text;  // In lower case, except for a string, which has its escapes replaced.
  Location where;

  // Whether it is this name or sign.
  [[nodiscard]] bool is(std::string_view wanted) const {
    return kind != Kind::kString && text == wanted;
  }
  [[nodiscard]] std::string quoted() const;
};

// Ends with a Kind::kEnd.
using Line = std::vector<Token>;

// Leaves out blank lines. `file` must outlive the tokens.
std::vector<Line> tokenize(std::string_view source, std::string_view file);

std::optional<unsigned> register_number(const Token& token);

class Cursor {
 public:
  explicit Cursor(const Line& line) : rest_{line} {}

  // Past the end of the line, these give its Kind::kEnd.
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    return rest_[std::min(ahead, rest_.size() - 1)];
  }
  const Token& take();

  [[nodiscard]] bool at_end() const { return peek().kind == Token::Kind::kEnd; }
  bool accept(std::string_view text);

  // Each of these fails, saying what was expected, unless it comes next.
  void expect(std::string_view sign);
  void expect_end() const;
  const Token& expect(Token::Kind kind, std::string_view what);
  unsigned expect_register();
  // A tool's name, bare or quoted, in upper case.
  std::string expect_tool_name();
  [[noreturn]] void unexpected(std::string_view wanted) const;

 private:
  std::span<const Token> rest_;
};

}  // namespace weft::vp::vpasm
