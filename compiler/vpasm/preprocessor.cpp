// Includes, macros and conditional assembly.
#include "compiler/vpasm/preprocessor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft::vp::vpasm {
namespace {

namespace fs = std::filesystem;

constexpr unsigned kMaxDepth = 64;
constexpr std::size_t kMaxTokens = 4'000'000;
constexpr std::string_view kOwnWords[] = {"include", "macro", "endmacro", "end"};

// The tokens up to the next comma that is outside brackets.
Line take_argument(Cursor& cursor) {
  Line argument;
  for (int open = 0; !cursor.at_end() && (open > 0 || !cursor.peek().is(","));) {
    const Token& token = argument.emplace_back(cursor.take());
    if (token.is("(") || token.is("[")) ++open;
    if (token.is(")") || token.is("]")) --open;
  }
  return argument;
}

// The same for every spelling of a file's path.
fs::path identity(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

}  // namespace

Preprocessor::Preprocessor(std::string_view source, const fs::path& path,
                           const AssemblerOptions& options, const Symbols& symbols)
    : options_{options}, symbols_{symbols}, path_{path} {
  keep(source, path);
}

const std::vector<Line>& Preprocessor::keep(std::string_view source, const fs::path& path) {
  auto& [name, lines] = *files_.try_emplace(path.string()).first;
  lines = tokenize(source, name);
  return lines;
}

Location Preprocessor::run(const Listener& listener) {
  listener_ = &listener;
  included_ = {identity(path_)};
  macros_.clear();
  tokens_ = expansions_ = 0;
  const auto& [name, lines] = *files_.find(path_.string());
  process(lines);
  return lines.empty() ? Location{name, 1, 1} : lines.back().front().where;
}

void Preprocessor::process(Lines lines) {
  std::vector<Condition> conditions;
  while (!lines.empty()) {
    Cursor cursor{lines.front()};
    spend(lines.front().size(), cursor.peek().where);
    lines = lines.subspan(1);
    if (handle_condition(cursor, conditions)) continue;
    if (!conditions.empty() && !conditions.back().active) continue;
    while (cursor.peek().kind == Token::Kind::kName && cursor.peek(1).is(":")) {
      listener_->label(cursor.take());
      cursor.take();
    }
    if (!cursor.at_end()) statement(cursor, lines);
    cursor.expect_end();
  }
  if (!conditions.empty()) fail(conditions.back().where, "this has no '.endif'");
}

void Preprocessor::statement(Cursor& cursor, Lines& rest) {
  const Token& first = cursor.peek();
  if (cursor.peek(1).is("equ") || cursor.peek(1).is("=")) return listener_->statement(cursor);
  if (cursor.accept("include")) return include(cursor);
  if (cursor.accept("macro")) return define_macro(cursor, rest);
  if (cursor.accept(".error")) {
    fail(first.where, cursor.expect(Token::Kind::kString, "a message in quotes").text);
  }
  if (cursor.accept("end")) {
    if (!rest.empty()) fail(rest.front().front().where, "nothing may follow 'end'");
    return;
  }
  if (first.kind == Token::Kind::kName && macros_.contains(first.text)) {
    return expand(cursor.take(), cursor);
  }
  listener_->statement(cursor);
}

bool Preprocessor::handle_condition(Cursor& cursor, std::vector<Condition>& conditions) const {
  const Token& word = cursor.peek();
  const auto holds = [&] {
    using Limits = std::numeric_limits<std::int64_t>;
    const bool result =
        word.is(".ifdef") || word.is(".ifndef")
            ? symbols_.is_defined(cursor.expect(Token::Kind::kName, "a name")) == word.is(".ifdef")
            : symbols_.known_number(cursor, Limits::min(), Limits::max()) != 0;
    cursor.expect_end();
    return result;
  };
  if (cursor.accept(".if") || cursor.accept(".ifdef") || cursor.accept(".ifndef")) {
    const bool skipped = !conditions.empty() && !conditions.back().active;
    const bool active = !skipped && holds();
    conditions.push_back({word.where, skipped || active, active});
    return true;
  }
  if (!cursor.accept(".else") && !cursor.accept(".elseif") && !cursor.accept(".endif"))
    return false;
  if (conditions.empty() || (conditions.back().in_else && !word.is(".endif"))) {
    fail(word.where, fmt::format("{} has no '.if'", word.quoted()));
  }
  if (!word.is(".elseif")) cursor.expect_end();
  if (word.is(".endif")) {
    conditions.pop_back();
    return true;
  }
  Condition& condition = conditions.back();
  condition.in_else = word.is(".else");
  condition.active = !condition.taken && (condition.in_else || holds());
  condition.taken |= condition.active;
  return true;
}

void Preprocessor::include(Cursor& cursor) {
  const Token& name = cursor.expect(Token::Kind::kString, "a file's name in quotes");
  std::vector<fs::path> folders{fs::path{name.where.file}.parent_path()};
  folders.insert(folders.end(), options_.include_dirs.begin(), options_.include_dirs.end());
  for (const fs::path& folder : folders) {
    const fs::path path = folder / name.text;
    if (std::error_code ignored; !fs::is_regular_file(path, ignored)) continue;
    if (!included_.insert(identity(path)).second) return;
    const auto known = files_.find(path.string());
    return descend(name, known != files_.end()
                             ? known->second
                             : keep(options_.read_file(path, kMaxSourceBytes), path));
  }
  fail(name.where, fmt::format("cannot find '{}' to include", name.text));
}

void Preprocessor::define_macro(Cursor& cursor, Lines& rest) {
  const Token& name = cursor.expect(Token::Kind::kName, "the macro's name");
  if (macros_.contains(name.text) || listener_->is_keyword(name) ||
      std::ranges::count(kOwnWords, name.text) != 0) {
    fail(name.where,
         fmt::format("{} is already an instruction, a directive or a macro", name.quoted()));
  }
  // A body is kept by reference, so it must lie in a file and not in an expansion.
  if (macro_depth_ != 0) fail(name.where, "a macro cannot define a macro");
  Macro macro;
  while (!cursor.at_end()) {
    if (!macro.parameters.empty()) cursor.expect(",");
    const Token& word = cursor.expect(Token::Kind::kName, "a parameter's name");
    if (std::ranges::count(macro.parameters, word.text, &Parameter::name) != 0) {
      fail(word.where, fmt::format("{} is already a parameter", word.quoted()));
    }
    macro.parameters.push_back({word.text, std::nullopt});
    if (cursor.accept("=")) macro.parameters.back().fallback = take_argument(cursor);
  }
  const auto last = std::ranges::find_if(
      rest, [](const Line& line) { return line[0].is("endmacro") || line[0].is("macro"); });
  if (last == rest.end() || last->front().is("macro")) {
    fail(name.where, fmt::format("macro {} has no 'endmacro'", name.quoted()));
  }
  Cursor closing{*last};
  closing.take();
  closing.expect_end();
  macro.body = {rest.begin(), last};
  rest = {last + 1, rest.end()};
  macros_.emplace(name.text, std::move(macro));
}

void Preprocessor::expand(const Token& name, Cursor& cursor) {
  const Macro& macro = macros_.at(name.text);
  std::map<std::string, Line> arguments;
  for (const Parameter& parameter : macro.parameters) {
    if (!arguments.empty()) cursor.accept(",");
    Line argument = take_argument(cursor);
    if (argument.empty() && !parameter.fallback) {
      cursor.unexpected(fmt::format("argument '{}' of {}", parameter.name, name.quoted()));
    }
    arguments[parameter.name] = argument.empty() ? *parameter.fallback : std::move(argument);
  }
  if (!cursor.at_end())
    fail(cursor.peek().where, fmt::format("too many arguments for {}", name.quoted()));

  const std::string private_suffix = fmt::format("#{}", ++expansions_);
  std::vector<Line> lines;
  for (const Line& pattern : macro.body) {
    Line& line = lines.emplace_back();
    for (const Token& token : pattern) {
      const bool is_name = token.kind == Token::Kind::kName;
      if (const auto found = arguments.find(token.text); is_name && found != arguments.end()) {
        spend(found->second.size(), name.where);
        line.insert(line.end(), found->second.begin(), found->second.end());
      } else {
        line.push_back(token);
        if (is_name && token.text[0] == '@') line.back().text += private_suffix;
      }
    }
  }

  const bool outermost = macro_depth_++ == 0;
  try {
    descend(name, lines);
  } catch (const InputError& error) {
    if (!outermost) throw;
    throw InputError{fmt::format("{} (in macro {}, used at {})", error.what(), name.quoted(),
                                 name.where.text())};
  }
  --macro_depth_;
}

void Preprocessor::descend(const Token& cause, Lines lines) {
  if (++depth_ > kMaxDepth) {
    fail(cause.where, fmt::format("includes and macros nest more than {} deep", kMaxDepth));
  }
  process(lines);
  --depth_;
}

void Preprocessor::spend(std::size_t tokens, const Location& where) {
  tokens_ += tokens;
  if (tokens_ > kMaxTokens) {
    fail(where, fmt::format("the source expands to more than {} tokens", kMaxTokens));
  }
}

}  // namespace weft::vp::vpasm
