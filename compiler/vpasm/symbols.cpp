// Looks symbols up and evaluates expressions, in 64-bit two's complement.
#include "compiler/vpasm/symbols.hpp"

#include <fmt/core.h>

#include <bit>
#include <charconv>

namespace weft::vp::vpasm {
namespace {

using Kind = Value::Kind;
using Unsigned = std::uint64_t;

constexpr unsigned kMaxExpressionDepth = 64;
constexpr int kShiftPrecedence = 8;

// As in C. Zero for anything but a binary operator.
int precedence(const Token& token) {
  static const std::map<std::string, int> kLevels = {
      {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"=", 6},  {"==", 6},
      {"<>", 6}, {"!=", 6}, {"<", 7}, {">", 7},  {"<=", 7}, {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = kLevels.find(token.text);
  return token.kind == Token::Kind::kSign && found != kLevels.end() ? found->second : 0;
}

std::int64_t calculate(const Token& sign, std::int64_t a, std::int64_t b) {
  if (sign.is("/") || sign.is("%")) {
    if (b == 0) fail(sign.where, "division by zero");
    if (b == -1) return sign.is("/") ? -Unsigned(a) : 0;
    return sign.is("/") ? a / b : a % b;
  }
  if (sign.is("<<") || sign.is(">>")) {
    if (Unsigned(b) > 63) fail(sign.where, "a shift is by 0 to 63 bits");
    return sign.is("<<") ? a << b : a >> b;
  }
  if (sign.is("+")) return Unsigned(a) + Unsigned(b);
  if (sign.is("-")) return Unsigned(a) - Unsigned(b);
  if (sign.is("*")) return Unsigned(a) * Unsigned(b);
  if (sign.is("&")) return a & b;
  if (sign.is("|")) return a | b;
  if (sign.is("^")) return a ^ b;
  if (sign.is("&&")) return a != 0 && b != 0;
  if (sign.is("||")) return a != 0 || b != 0;
  if (sign.is("!=")) return a != b;
  // What is left is a comparison, whose characters say which outcomes make it true.
  return sign.text.find(a < b ? '<' : a > b ? '>' : '=') != std::string::npos;
}

Value combine(const Token& sign, Value a, Value b) {
  if (a.kind == Kind::kUnknown || b.kind == Kind::kUnknown) return {Kind::kUnknown};
  if (a.kind == Kind::kLabel || b.kind == Kind::kLabel) {
    fail(sign.where, "a label in code has no value to calculate with");
  }
  Kind kind = Kind::kNumber;
  if (b.kind == Kind::kNumber && (sign.is("+") || sign.is("-"))) {
    kind = a.kind;
  } else if (a.kind == Kind::kNumber && sign.is("+")) {
    kind = b.kind;
  } else if (a.kind != b.kind || (a.kind != Kind::kNumber && !sign.is("-"))) {
    fail(sign.where, "an address may only be offset, or taken from another in the same section");
  }
  return {kind, calculate(sign, a.number, b.number)};
}

std::int64_t parse_integer(const Token& token) {
  std::string digits = token.text;
  std::erase(digits, '_');
  int base = 10;
  for (const auto& [prefix, radix] : {std::pair{"0x", 16}, {"$", 16}, {"0b", 2}}) {
    if (base != 10 || !digits.starts_with(prefix)) continue;
    digits.erase(0, std::string_view{prefix}.size());
    base = radix;
  }
  Unsigned value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  if (error != std::errc{} || stop != end) {
    fail(token.where, fmt::format("{} is not an integer of at most 64 bits", token.quoted()));
  }
  return value;
}

template <class Real, class Bits>
Bits parse_real(Cursor& cursor, const Symbols& symbols) {
  const bool negative = cursor.peek().is("-");
  const unsigned signs = negative || cursor.peek().is("+") ? 1 : 0;
  const Token& token = cursor.peek(signs);
  std::string text = token.text;
  std::erase(text, '_');
  // A whole number that stands alone is read as a real too, for it may need more than 63 bits.
  const bool is_decimal =
      token.kind == Token::Kind::kNumber && text.find_first_of("$xb") == text.npos &&
      (text.find_first_of(".e") != text.npos || precedence(cursor.peek(signs + 1)) == 0);
  if (!is_decimal && !token.is("inf") && !token.is("nan")) {
    return std::bit_cast<Bits>(
        static_cast<Real>(static_cast<std::int64_t>(symbols.number(cursor, 64))));
  }
  Real value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || stop != text.data() + text.size()) {
    fail(token.where,
         fmt::format("{} is not a {}-bit real number", token.quoted(), 8 * sizeof value));
  }
  if (signs != 0) cursor.take();
  cursor.take();
  return std::bit_cast<Bits>(negative ? -value : value);
}

}  // namespace

void Symbols::begin_pass() {
  resolve_postponed();
  ++pass_;
  nodes_ = 0;
}

// Each round works out at least one more link of every chain of such constants.
void Symbols::resolve_postponed() {
  const auto resolve = [&](const Postponed& constant) {
    scope_ = constant.scope;
    Cursor cursor{constant.expression};
    const Value value = expression(cursor);
    table_.at({scope_, constant.name}).value = value;
    return value.kind != Kind::kUnknown;
  };
  for (unsigned round = 0; round < kMaxExpressionDepth; ++round) {
    if (std::erase_if(postponed_, resolve) == 0) break;
  }
  scope_ = kGlobal;
}

const Symbols::Symbol* Symbols::find(const std::string& name) const {
  for (const unsigned scope : {scope_, kGlobal}) {
    if (const auto found = table_.find({scope, name}); found != table_.end()) return &found->second;
  }
  return nullptr;
}

bool Symbols::is_defined(const Token& name) const {
  const Symbol* symbol = find(name.text);
  return symbol != nullptr && symbol->pass == pass_;
}

void Symbols::define(unsigned scope, const Token& name, Value value) {
  if (register_number(name)) fail(name.where, fmt::format("{} is a register", name.quoted()));
  if (is_defined(name)) {
    const Location& first = find(name.text)->where;
    fail(name.where, fmt::format("{} is already defined{}", name.quoted(),
                                 first.line == 0 ? " by the assembler" : " at " + first.text()));
  }
  table_[{scope, name.text}] = {value, name.where, pass_};
}

void Symbols::define_label(const Token& name, Value value) { define(scope_, name, value); }

void Symbols::define_constant(const Token& name, Value value) {
  if (is_defined(name) && find(name.text)->value == value) return;
  const bool is_local = value.kind != Kind::kNumber || table_.contains({scope_, name.text});
  define(is_local ? scope_ : kGlobal, name, value);
}

void Symbols::define_constant(const Token& name, Cursor& cursor) {
  Cursor start = cursor;
  const Value value = expression(cursor);
  // A second definition is compared with the first once both are known.
  if (is_defined(name) &&
      (value.kind == Kind::kUnknown || find(name.text)->value.kind == Kind::kUnknown)) {
    return;
  }
  define_constant(name, value);
  if (value.kind != Kind::kUnknown) return;
  Line& tokens = postponed_.emplace_back(scope_, name.text).expression;
  while (!start.at_end()) tokens.push_back(start.take());
  tokens.push_back(start.peek());
}

Value Symbols::expression(Cursor& cursor) const { return binary(cursor, 1, 0); }

Value Symbols::term(Cursor& cursor) const { return binary(cursor, kShiftPrecedence, 0); }

Value Symbols::binary(Cursor& cursor, int least_precedence, unsigned depth) const {
  Value value = primary(cursor, depth);
  while (precedence(cursor.peek()) >= least_precedence) {
    const Token& sign = cursor.take();
    value = combine(sign, value, binary(cursor, precedence(sign) + 1, depth));
  }
  return value;
}

Value Symbols::primary(Cursor& cursor, unsigned depth) const {
  const Token& token = cursor.peek();
  if (depth > kMaxExpressionDepth) {
    fail(token.where, fmt::format("the expression nests more than {} deep", kMaxExpressionDepth));
  }
  if (cursor.accept("(")) {
    const Value value = binary(cursor, 1, depth + 1);
    cursor.expect(")");
    return value;
  }
  if (cursor.accept("+") || cursor.accept("-"))
    return combine(token, {}, primary(cursor, depth + 1));
  if (cursor.accept("~") || cursor.accept("!")) {
    const Token sign{Token::Kind::kSign, token.is("~") ? "^" : "=", token.where};
    return combine(sign, {Kind::kNumber, token.is("~") ? -1 : 0}, primary(cursor, depth + 1));
  }
  if (token.kind == Token::Kind::kNumber) return {Kind::kNumber, parse_integer(cursor.take())};
  if (token.kind == Token::Kind::kString && token.text.size() == 1) {
    return {Kind::kNumber, static_cast<std::uint8_t>(cursor.take().text[0])};
  }
  if (token.kind != Token::Kind::kName || register_number(token)) cursor.unexpected("a value");
  const Symbol* symbol = find(cursor.take().text);
  if (symbol != nullptr && symbol->value.kind != Kind::kUnknown) return symbol->value;
  if (!is_final_pass()) return {Kind::kUnknown};
  fail(token.where, fmt::format("{} {}", token.quoted(),
                                symbol == nullptr ? "is not defined"
                                                  : "depends on itself, on an undefined name, or "
                                                    "on too long a chain of later lines"));
}

std::uint64_t Symbols::number(Cursor& cursor, unsigned bits) const {
  const Location where = cursor.peek().where;
  return fitted(expression(cursor), bits, where);
}

std::int64_t Symbols::known_number(Cursor& cursor, std::int64_t least, std::int64_t most) const {
  const Location where = cursor.peek().where;
  const Value value = expression(cursor);
  if (value.kind == Kind::kUnknown)
    fail(where, "this value may use only names that earlier lines define");
  if (value.kind != Kind::kNumber || value.number < least || value.number > most) {
    fail(where, fmt::format("expected a number from {} to {}", least, most));
  }
  return value.number;
}

std::uint64_t Symbols::real(Cursor& cursor, unsigned bytes) const {
  return bytes == 4 ? parse_real<float, std::uint32_t>(cursor, *this)
                    : parse_real<double, std::uint64_t>(cursor, *this);
}

std::uint64_t fitted(const Value& value, unsigned bits, const Location& where) {
  if (value.kind == Kind::kUnknown) return 0;
  if (value.kind != Kind::kNumber) {
    fail(where, "expected a number; take an address with 'lea', or store one with 'address'");
  }
  if (bits == 64) return value.number;
  const std::int64_t range = std::int64_t{1} << bits;
  if (value.number < -range / 2 || value.number >= range) {
    fail(where, fmt::format("{} does not fit in {} bits", value.number, bits));
  }
  return value.number & (range - 1);
}

}  // namespace weft::vp::vpasm
