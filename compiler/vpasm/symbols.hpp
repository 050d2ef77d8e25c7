// VPASM's constants and labels, and the expressions made of them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "compiler/vpasm/tokens.hpp"

namespace weft::vp::vpasm {

struct Value {
  enum class Kind : std::uint8_t {
    kNumber,
    kLiteral,  // An offset into the tool's literals.
    kStatic,   // An offset into its statics.
    kLabel,    // A place in its code, which has no offset.
    kUnknown,  // In the first pass, anything that depends on a later line.
  };
  Kind kind = Kind::kNumber;
  std::int64_t number = 0;

  bool operator==(const Value&) const = default;
};

// Plain numbers defined with `equ` are global. Everything else belongs to its node.
class Symbols {
 public:
  void begin_pass();
  [[nodiscard]] bool is_final_pass() const { return pass_ == 2; }
  void begin_node() { scope_ = ++nodes_; }
  void end_node() { scope_ = kGlobal; }

  void define_constant(const Token& name, Value value);
  // The same, from an expression, which may use the names of later lines.
  void define_constant(const Token& name, Cursor& cursor);
  void define_label(const Token& name, Value value);
  // Whether an earlier line defined it.
  [[nodiscard]] bool is_defined(const Token& name) const;

  Value expression(Cursor& cursor) const;
  // The same, but it stops before a comparison or any operator that binds more loosely.
  Value term(Cursor& cursor) const;
  // A number that fits in so many bits, signed or unsigned; zero while it is unknown.
  std::uint64_t number(Cursor& cursor, unsigned bits) const;
  // A number that decides a layout, so that the first pass must know it.
  std::int64_t known_number(Cursor& cursor, std::int64_t least, std::int64_t most) const;
  // The bits of a float (4 bytes) or a double (8).
  std::uint64_t real(Cursor& cursor, unsigned bytes) const;

 private:
  struct Symbol {
    Value value;
    Location where;
    unsigned pass;  // The latest in which its line was reached.
  };
  // A constant that the first pass could not work out on its own line.
  struct Postponed {
    unsigned scope;
    std::string name;
    Line expression;
  };
  static constexpr unsigned kGlobal = 0;

  void resolve_postponed();
  [[nodiscard]] const Symbol* find(const std::string& name) const;
  void define(unsigned scope, const Token& name, Value value);
  Value binary(Cursor& cursor, int least_precedence, unsigned depth) const;
  Value primary(Cursor& cursor, unsigned depth) const;

  std::map<std::pair<unsigned, std::string>, Symbol> table_;
  std::vector<Postponed> postponed_;
  unsigned pass_ = 0;
  unsigned nodes_ = 0;
  unsigned scope_ = kGlobal;
};

// Fails unless the value is a number that fits, signed or unsigned. Returns its low bits.
std::uint64_t fitted(const Value& value, unsigned bits, const Location& where);

}  // namespace weft::vp::vpasm
