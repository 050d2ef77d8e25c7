// Assembles the instructions of one tool, structured loops and conditions included.
#pragma once

#include <map>
#include <optional>

#include "compiler/vpasm/symbols.hpp"
#include "translator/listing.hpp"

namespace weft::vp::vpasm {

// Labels from here up are made by loops and conditions. Those below are the programmer's.
inline constexpr std::uint32_t kFirstHiddenLabel = 1U << 31U;

// Reads `NAME[,BINDING]` and returns its index among the listing's imports.
std::uint32_t parse_import(Cursor& cursor, Listing& listing);

class Code {
 public:
  Code(Listing& listing, const Symbols& symbols) : listing_{listing}, symbols_{symbols} {}

  [[nodiscard]] static bool is_mnemonic(const Token& token) {
    return handlers().contains(token.text);
  }
  void assemble(const Token& mnemonic, Cursor& operands);
  void place(std::uint32_t label) { emit({.op = Op::kLabel, .target = label}); }

  // Checks that every block is closed, and adds the strings that `lea` has named to the literals.
  void finish();

 private:
  struct Operand {
    enum class Kind : std::uint8_t { kRegister, kConstant, kMemory, kLiteral };
    Kind kind;
    unsigned base;  // The register, or kStatics for memory.
    std::uint64_t value;
    Location where;
  };
  struct Block {
    Token opener;
    std::uint32_t top;   // Where a loop starts again.
    std::uint32_t next;  // Where `continue` goes, or where an `if` tries its next branch.
    std::uint32_t exit;
    unsigned counter = 0;
    bool in_else = false;
  };
  using Handler = void (Code::*)(Cursor&);
  static const std::map<std::string, Handler>& handlers();

  // In code.cpp.
  void emit(const Instruction& instruction) { listing_.code.push_back(instruction); }
  Operand operand(Cursor& cursor, char type = 'w') const;
  Operand memory(Cursor& cursor) const;
  std::uint32_t label(Cursor& cursor) const;
  void copy(Cursor& cursor);
  void copy_word(const Operand& from, const Operand& to, std::string_view width);
  void store(const Operand& from, const Operand& to, Op op);
  void copy_pair(Operand from, Operand to);
  void binary(Cursor& cursor);
  void unary(Cursor& cursor);
  void wide(Cursor& cursor);
  void change_bits(Cursor& cursor);
  void lea(Cursor& cursor);
  void stack(Cursor& cursor);
  void structure(Cursor& cursor);
  void transfer(Cursor& cursor);
  void to_import(Cursor& cursor);
  void plain(Cursor& cursor);

  // In blocks.cpp.
  Instruction condition(Cursor& cursor, bool wanted) const;
  void branch(Instruction test, std::uint32_t target);
  void jump(std::uint32_t target);
  void jump_if(Cursor& cursor);
  void open_block(Cursor& cursor);
  void alternative(Cursor& cursor);
  void close_block(Cursor& cursor);
  void leave_loop(Cursor& cursor);
  Block& innermost(std::string_view opener);

  // The mnemonic being assembled, before and after its first dot.
  [[nodiscard]] std::string_view stem() const;
  [[nodiscard]] std::string_view suffix() const;

  Listing& listing_;
  const Symbols& symbols_;
  const Token* mnemonic_ = nullptr;
  std::vector<Block> blocks_;
  std::uint32_t next_label_ = kFirstHiddenLabel;
  std::map<std::string, std::vector<std::size_t>>
      strings_;  // With the instructions that name each.
};

}  // namespace weft::vp::vpasm
