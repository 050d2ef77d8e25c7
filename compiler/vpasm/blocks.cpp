// Turns conditions and structured blocks into labels and branches.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/vpasm/code.hpp"

namespace weft::vp::vpasm {
namespace {

constexpr std::size_t kMaxBlockDepth = 64;

// A comparison is the set of outcomes that make it true.
constexpr unsigned kLess = 1;
constexpr unsigned kEqual = 2;
constexpr unsigned kGreater = 4;

unsigned mirrored(unsigned outcomes) {
  return (outcomes & kEqual) | (outcomes & kLess) * kGreater | (outcomes & kGreater) / kGreater;
}

Op branch_for(unsigned outcomes, bool is_unsigned) {
  switch (outcomes) {
    case kLess:
      return is_unsigned ? Op::kBltu : Op::kBlt;
    case kLess | kEqual:
      return is_unsigned ? Op::kBleu : Op::kBle;
    case kGreater:
      return is_unsigned ? Op::kBgtu : Op::kBgt;
    case kGreater | kEqual:
      return is_unsigned ? Op::kBgeu : Op::kBge;
    case kEqual:
      return Op::kBeq;
    default:
      return Op::kBne;
  }
}

}  // namespace

// The branch that is taken when the condition's truth is `wanted`.
Instruction Code::condition(Cursor& cursor, bool wanted) const {
  static const std::map<std::string, unsigned> kSigns = {
      {"=", kEqual}, {"==", kEqual},         {"<>", kLess | kGreater}, {"!=", kLess | kGreater},
      {"<", kLess},  {"<=", kLess | kEqual}, {">", kGreater},          {">=", kGreater | kEqual}};
  unsigned a = cursor.expect_register();
  const auto sign = kSigns.find(cursor.peek().text);
  if (sign == kSigns.end()) cursor.unexpected("one of = <> < <= > >=");
  cursor.take();
  unsigned outcomes = wanted ? sign->second : sign->second ^ (kLess | kEqual | kGreater);
  unsigned b = kConstant;
  std::uint32_t k = 0;
  if (register_number(cursor.peek())) {
    b = cursor.expect_register();
    if (outcomes == kGreater || outcomes == (kLess | kEqual)) {
      std::swap(a, b);
      outcomes = mirrored(outcomes);
    }
  } else {
    const Location where = cursor.peek().where;
    k = fitted(symbols_.term(cursor), 32, where);
  }
  return {.op = branch_for(outcomes, suffix() == "u"), .a = a, .b = b, .k = k};
}

void Code::branch(Instruction test, std::uint32_t target) {
  test.target = target;
  emit(test);
}

// Leaves out a jump that nothing could reach.
void Code::jump(std::uint32_t target) {
  if (listing_.code.empty() || !ends_block(listing_.code.back().op)) branch({Op::kJmp}, target);
}

void Code::jump_if(Cursor& cursor) {
  const Instruction test = condition(cursor, true);
  cursor.expect(",");
  branch(test, label(cursor));
}

void Code::open_block(Cursor& cursor) {
  if (blocks_.size() == kMaxBlockDepth) {
    fail(mnemonic_->where, fmt::format("blocks nest more than {} deep", kMaxBlockDepth));
  }
  Block block{*mnemonic_, next_label_, next_label_ + 1, next_label_ + 2};
  block.opener.text = stem();
  next_label_ += 3;
  if (stem() == "if") {
    branch(condition(cursor, false), block.next);
  } else if (stem() == "for") {
    block.counter = cursor.expect_register();
    bool may_be_zero = true;
    if (cursor.accept(",")) {
      const Operand count = operand(cursor);
      copy_word(count, {Operand::Kind::kRegister, block.counter, 0, count.where}, "w");
      may_be_zero = count.kind != Operand::Kind::kConstant || count.value == 0;
    }
    if (may_be_zero) branch({.op = Op::kBeq, .a = block.counter}, block.exit);
  } else if (stem() != "repeat") {
    block.next = block.top;
  }
  place(block.top);
  if (stem() == "while") branch(condition(cursor, false), block.exit);
  blocks_.push_back(block);
}

Code::Block& Code::innermost(std::string_view opener) {
  if (blocks_.empty()) {
    fail(mnemonic_->where, fmt::format("{} has no '{}'", mnemonic_->quoted(), opener));
  }
  Block& block = blocks_.back();
  if (!block.opener.is(opener)) {
    fail(mnemonic_->where, fmt::format("{} does not match the {} at {}", mnemonic_->quoted(),
                                       block.opener.quoted(), block.opener.where.text()));
  }
  return block;
}

void Code::alternative(Cursor& cursor) {
  Block& block = innermost("if");
  if (block.in_else) fail(mnemonic_->where, "this 'if' has already had its 'else'");
  jump(block.exit);
  place(std::exchange(block.next, next_label_++));
  block.in_else = stem() == "else";
  if (!block.in_else) branch(condition(cursor, false), block.next);
}

void Code::close_block(Cursor& cursor) {
  const Block& block = innermost(stem() == "until"  ? "repeat"
                                 : stem() == "next" ? "for"
                                                    : stem().substr(3));
  if (block.next == block.top) {
    jump(block.top);
  } else {
    place(block.next);
  }
  if (stem() == "until") branch(condition(cursor, false), block.top);
  if (stem() == "next") {
    emit({Op::kAdd, block.counter, block.counter, kConstant, ~0U});
    branch({.op = Op::kBne, .a = block.counter}, block.top);
  }
  place(block.exit);
  blocks_.pop_back();
}

void Code::leave_loop(Cursor& cursor) {
  const auto loop = std::find_if(blocks_.rbegin(), blocks_.rend(),
                                 [](const Block& block) { return !block.opener.is("if"); });
  if (loop == blocks_.rend()) {
    fail(mnemonic_->where, fmt::format("{} is outside any loop", mnemonic_->quoted()));
  }
  const std::uint32_t target = stem().starts_with("break") ? loop->exit : loop->next;
  if (stem().ends_with("if")) return branch(condition(cursor, true), target);
  jump(target);
}

}  // namespace weft::vp::vpasm
