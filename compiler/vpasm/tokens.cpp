// Splits VPASM source into tokens.
#include "compiler/vpasm/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "translator/format.hpp"
#include "translator/opcodes.hpp"

namespace weft::vp::vpasm {
namespace {

using Kind = Token::Kind;

constexpr std::size_t kMaxLineBytes = 4096;
constexpr std::string_view kNoBreakSpace = "\xc2\xa0";  // Comes with text copied from a page.

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }

bool is_word_character(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '.';
}

class LineScanner {
 public:
  LineScanner(std::string_view text, Location start) : text_{text}, start_{start} {}

  Line tokens() {
    Line line;
    while (true) {
      at_ = std::min(text_.find_first_not_of(" \t\f", at_), text_.size());
      if (at_ == text_.size() || text_[at_] == ';') break;
      if (text_.substr(at_).starts_with(kNoBreakSpace)) {
        at_ += kNoBreakSpace.size();
      } else {
        line.push_back(token());
      }
    }
    line.push_back({Kind::kEnd, "", here()});
    return line;
  }

 private:
  [[nodiscard]] Location here() const {
    return {start_.file, start_.line, static_cast<unsigned>(at_ + 1)};
  }

  Token token() {
    const Location where = here();
    const char first = text_[at_];
    if (first == '\'' || first == '"') return {Kind::kString, string(), where};
    if (is_digit(first) || first == '$') return {Kind::kNumber, word(), where};
    if (is_word_character(first) || first == '@') return {Kind::kName, word(), where};
    for (const std::string_view sign : {"<<", ">>", "<=", ">=", "<>", "!=", "==", "&&", "||"}) {
      if (!text_.substr(at_).starts_with(sign)) continue;
      at_ += sign.size();
      return {Kind::kSign, std::string{sign}, where};
    }
    if (std::ispunct(static_cast<unsigned char>(first)) == 0) {
      fail(where, fmt::format("byte {:#04x} is allowed only in a string or a comment; VPASM is "
                              "ASCII or UTF-8 text",
                              static_cast<std::uint8_t>(first)));
    }
    ++at_;
    return {Kind::kSign, {first}, where};
  }

  std::string word() {
    std::string word;
    const auto continues = [&](char letter) {
      const bool in_exponent = is_digit(word[0]) && word.back() == 'e' && !word.starts_with("0x");
      return is_word_character(letter) || (in_exponent && (letter == '+' || letter == '-'));
    };
    do {
      word += static_cast<char>(std::tolower(static_cast<unsigned char>(text_[at_++])));
    } while (at_ < text_.size() && continues(text_[at_]));
    return word;
  }

  std::string string() {
    const Location opening = here();
    const char quote = text_[at_++];
    std::string value;
    while (at_ < text_.size() && text_[at_] != quote) {
      value += text_[at_] == '\\' ? escape() : text_[at_++];
    }
    if (at_++ >= text_.size()) fail(opening, "the string is not closed");
    return value;
  }

  char escape() {
    constexpr std::string_view kLetters = "ntre0\\'\"";
    constexpr char kMeanings[] = "\n\t\r\x1b\0\\'\"";
    const std::string_view rest = text_.substr(at_ + 1, 3);
    if (const auto found = rest.empty() ? kLetters.npos : kLetters.find(rest[0]);
        found != kLetters.npos) {
      at_ += 2;
      return kMeanings[found];
    }
    std::uint8_t value = 0;
    if (rest.size() < 3 || rest[0] != 'x' ||
        std::from_chars(&rest[1], rest.data() + 3, value, 16).ptr != rest.data() + 3) {
      fail(here(), R"(unknown escape; use \n \t \r \e \0 \\ \' \" or \xHH)");
    }
    at_ += 4;
    return static_cast<char>(value);
  }

  std::string_view text_;
  Location start_;
  std::size_t at_ = 0;
};

}  // namespace

std::string Location::text() const { return fmt::format("{}:{}:{}", file, line, column); }

void fail(const Location& where, std::string_view cause) {
  throw InputError{fmt::format("{}: {}", where.text(), cause)};
}

std::string Token::quoted() const {
  if (kind == Kind::kEnd) return "the end of the line";
  return kind == Kind::kString ? "a string" : fmt::format("'{}'", text);
}

std::vector<Line> tokenize(std::string_view source, std::string_view file) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  std::vector<Line> lines;
  for (Location start{file, 1, 1}; !source.empty(); ++start.line) {
    const std::string_view text = source.substr(0, source.find_first_of("\r\n"));
    if (text.size() > kMaxLineBytes) {
      fail(start, fmt::format("the line is longer than {} bytes", kMaxLineBytes));
    }
    if (Line line = LineScanner{text, start}.tokens(); line.size() > 1)
      lines.push_back(std::move(line));
    source.remove_prefix(text.size());
    source.remove_prefix(source.starts_with("\r\n") ? 2 : std::min<std::size_t>(source.size(), 1));
  }
  return lines;
}

std::optional<unsigned> register_number(const Token& token) {
  if (token.is("sp")) return kSp;
  if (token.is("lr")) return kLr;
  if (token.kind != Kind::kName || token.text[0] != 'r') return std::nullopt;
  unsigned number = 0;
  const char* end = token.text.data() + token.text.size();
  const auto [stop, error] = std::from_chars(token.text.data() + 1, end, number);
  if (error != std::errc{} || stop != end || number >= kRegisterCount) return std::nullopt;
  return number;
}

const Token& Cursor::take() {
  const Token& token = rest_.front();
  if (!at_end()) rest_ = rest_.subspan(1);
  return token;
}

bool Cursor::accept(std::string_view text) {
  if (!peek().is(text)) return false;
  take();
  return true;
}

void Cursor::expect(std::string_view sign) {
  if (!accept(sign)) unexpected(fmt::format("'{}'", sign));
}

void Cursor::expect_end() const {
  if (!at_end()) unexpected("the end of the line");
}

const Token& Cursor::expect(Kind kind, std::string_view what) {
  if (peek().kind != kind) unexpected(what);
  return take();
}

unsigned Cursor::expect_register() {
  const auto number = register_number(peek());
  if (!number) unexpected("a register, r0 to r15");
  take();
  return *number;
}

std::string Cursor::expect_tool_name() {
  const Location where = peek().where;
  std::string name;
  for (bool after_word = false; !at_end() && !peek().is(",");) {
    const bool is_word = peek().kind != Kind::kSign;
    if (is_word && after_word) unexpected("',' or the end of the line");
    after_word = is_word;
    name += take().text;
  }
  for (char& letter : name)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  if (name.empty() || name.size() > spec::kVpNameLimit ||
      !std::ranges::all_of(name, is_name_character)) {
    fail(where, fmt::format("a tool's name is 1 to {} letters, digits and characters of _/.-",
                            spec::kVpNameLimit));
  }
  return name;
}

void Cursor::unexpected(std::string_view wanted) const {
  fail(peek().where, fmt::format("expected {}, not {}", wanted, peek().quoted()));
}

}  // namespace weft::vp::vpasm
