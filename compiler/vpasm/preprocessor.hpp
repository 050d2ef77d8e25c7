// Carries out includes, macros and conditional assembly, and hands on the statements that remain.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>

#include "compiler/assembler.hpp"
#include "compiler/vpasm/symbols.hpp"

namespace weft::vp::vpasm {

inline constexpr std::size_t kMaxSourceBytes = 4 << 20;

class Preprocessor {
 public:
  struct Listener {
    std::function<void(const Token& name)> label;
    std::function<void(Cursor& cursor)> statement;
    std::function<bool(const Token& name)> is_keyword;
  };

  Preprocessor(std::string_view source, const std::filesystem::path& path,
               const AssemblerOptions& options, const Symbols& symbols);

  // Makes one pass, and returns where the main file ends.
  Location run(const Listener& listener);

 private:
  struct Parameter {
    std::string name;
    std::optional<Line> fallback;
  };
  struct Macro {
    std::vector<Parameter> parameters;
    std::span<const Line> body;
  };
  struct Condition {
    Location where;
    bool taken;   // Some branch has been chosen, or none may be.
    bool active;  // The present branch is that one.
    bool in_else = false;
  };
  using Lines = std::span<const Line>;

  const std::vector<Line>& keep(std::string_view source, const std::filesystem::path& path);
  void process(Lines lines);
  void statement(Cursor& cursor, Lines& rest);
  bool handle_condition(Cursor& cursor, std::vector<Condition>& conditions) const;
  void include(Cursor& cursor);
  void define_macro(Cursor& cursor, Lines& rest);
  void expand(const Token& name, Cursor& cursor);
  void descend(const Token& cause, Lines lines);
  void spend(std::size_t tokens, const Location& where);

  const AssemblerOptions& options_;
  const Symbols& symbols_;
  std::filesystem::path path_;
  std::map<std::string, std::vector<Line>> files_;  // Tokens point at the keys.

  // These start afresh in each pass.
  const Listener* listener_ = nullptr;
  std::set<std::filesystem::path> included_;
  std::map<std::string, Macro> macros_;
  std::size_t tokens_ = 0;
  unsigned expansions_ = 0;
  unsigned depth_ = 0;
  unsigned macro_depth_ = 0;
};

}  // namespace weft::vp::vpasm
