// Turns mnemonics and operands into instructions.
#include "compiler/vpasm/code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/encoder.hpp"

namespace weft::vp::vpasm {
namespace {

Op op_named(std::string_view name) { return find_named(spec::kVpOpInfo, name)->value; }

void check_pair(unsigned first, const Location& where) {
  if (first > kLastPair) fail(where, "a 64-bit value takes two registers, starting at r0 to r12");
}

// The operation that gives the same result with its operands exchanged.
std::optional<Op> mirror(Op op) {
  for (const Op same : {Op::kAdd, Op::kAnd, Op::kOr, Op::kXor, Op::kMul, Op::kMulh, Op::kMulhu,
                        Op::kSeq, Op::kSne}) {
    if (op == same) return op;
  }
  for (const auto& [one, other] : {std::pair{Op::kSlt, Op::kSgt}, {Op::kSltu, Op::kSgtu}}) {
    if (op == one || op == other) return op == one ? other : one;
  }
  return std::nullopt;
}

}  // namespace

std::uint32_t parse_import(Cursor& cursor, Listing& listing) {
  Import import{cursor.expect_tool_name(), Binding::kNonvirtual};
  if (cursor.peek().is(",") && !register_number(cursor.peek(1))) {
    cursor.take();
    const auto* binding = find_named(spec::kVpBindingInfo, cursor.peek().text);
    if (binding == nullptr) cursor.unexpected("NONVIRTUAL, VIRTUAL, SEMIVIRTUAL or EMBED");
    cursor.take();
    import.binding = binding->value;
  }
  constexpr std::size_t kMaxImports = 4096;
  const std::uint32_t index = import_index(listing, import);
  if (index == kMaxImports) {
    fail(cursor.peek().where, fmt::format("a tool may name at most {} others", kMaxImports));
  }
  return index;
}

const std::map<std::string, Code::Handler>& Code::handlers() {
  static const auto kHandlers = [] {
    std::map<std::string, Handler> table;
    const auto add = [&](Handler handler, std::initializer_list<const char*> names) {
      for (const char* name : names) table[name] = handler;
    };
    for (const auto& info : spec::kVpOpInfo) {
      const Group group = row_of(info.value).group;
      if (group == Group::kBinary) add(&Code::binary, {info.name});
      if (group == Group::kUnary) add(&Code::unary, {info.name});
      if (group == Group::kWide || group == Group::kRoutine) add(&Code::wide, {info.name});
    }
    add(&Code::copy,
        {"cpy", "cpy.b", "cpy.ub", "cpy.h", "cpy.uh", "cpy.w", "cpy.l", "cpy.f", "cpy.d"});
    add(&Code::change_bits, {"not", "neg.f", "neg.d", "abs.f", "abs.d"});
    add(&Code::lea, {"lea"});
    add(&Code::stack, {"push", "pop"});
    add(&Code::structure, {"allocstruct", "freestruct"});
    add(&Code::transfer, {"jmp", "bl", "call"});
    add(&Code::to_import, {"qjmp", "qbl", "qcall", "qlea"});
    add(&Code::plain, {"ret", "trap", "tao"});
    add(&Code::jump_if, {"jmpif", "jmpif.u"});
    add(&Code::open_block, {"if", "if.u", "loop", "while", "while.u", "repeat", "for"});
    add(&Code::alternative, {"else", "elseif", "elseif.u"});
    add(&Code::close_block, {"endif", "endloop", "endwhile", "until", "until.u", "next"});
    add(&Code::leave_loop,
        {"break", "breakif", "breakif.u", "continue", "continueif", "continueif.u"});
    return table;
  }();
  return kHandlers;
}

void Code::assemble(const Token& mnemonic, Cursor& operands) {
  mnemonic_ = &mnemonic;
  (this->*handlers().at(mnemonic.text))(operands);
}

void Code::finish() {
  if (!blocks_.empty()) {
    fail(blocks_.back().opener.where,
         fmt::format("this {} is not closed", blocks_.back().opener.quoted()));
  }
  // A last kernel call is taken to be one that does not return.
  if (!listing_.code.empty() && listing_.code.back().op == Op::kTao) emit({Op::kTrap});
  std::uint32_t offset = size_of(listing_.literals);
  for (const auto& [text, users] : strings_) {
    for (const std::size_t user : users) listing_.code[user].k = offset;
    for (const std::uint8_t byte : text + '\0') listing_.literals.push_back({Lit::kByte, byte});
    offset += text.size() + 1;
  }
}

std::string_view Code::stem() const {
  return std::string_view{mnemonic_->text}.substr(0, mnemonic_->text.find('.'));
}

std::string_view Code::suffix() const {
  return std::string_view{mnemonic_->text}.substr(
      std::min(stem().size() + 1, mnemonic_->text.size()));
}

Code::Operand Code::operand(Cursor& cursor, char type) const {
  const Location where = cursor.peek().where;
  if (cursor.peek().is("[")) return memory(cursor);
  if (register_number(cursor.peek()))
    return {Operand::Kind::kRegister, cursor.expect_register(), 0, where};
  const std::uint64_t value = type == 'f'   ? symbols_.real(cursor, 4)
                              : type == 'd' ? symbols_.real(cursor, 8)
                                            : symbols_.number(cursor, type == 'l' ? 64 : 32);
  return {Operand::Kind::kConstant, kConstant, value, where};
}

Code::Operand Code::memory(Cursor& cursor) const {
  Operand place{Operand::Kind::kMemory, kStatics, 0, cursor.take().where};
  if (register_number(cursor.peek())) {
    place.base = cursor.expect_register();
    if (cursor.peek().is("+") || cursor.peek().is("-")) place.value = symbols_.number(cursor, 32);
  } else {
    const Value value = symbols_.expression(cursor);
    if (value.kind != Value::Kind::kLiteral && value.kind != Value::Kind::kStatic) {
      fail(place.where, "an address is a register or a label of data, perhaps with an offset");
    }
    if (value.kind == Value::Kind::kLiteral) place.kind = Operand::Kind::kLiteral;
    place.value = fitted({Value::Kind::kNumber, value.number}, 32, place.where);
  }
  cursor.expect("]");
  return place;
}

std::uint32_t Code::label(Cursor& cursor) const {
  const Location where = cursor.peek().where;
  const Value value = symbols_.expression(cursor);
  if (value.kind != Value::Kind::kLabel) {
    fail(where, "expected a label in this tool's code, which an instruction must follow");
  }
  return value.number;
}

void Code::copy(Cursor& cursor) {
  const std::string_view type = suffix().empty() ? "w" : suffix();
  const Operand from = operand(cursor, type[0]);
  cursor.expect(",");
  const Operand to = operand(cursor);
  if (type == "l" || type == "d") return copy_pair(from, to);
  copy_word(from, to, type == "f" ? "w" : type);
}

void Code::copy_word(const Operand& from, const Operand& to, std::string_view width) {
  using enum Operand::Kind;
  const auto k = static_cast<std::uint32_t>(from.value);
  if (to.kind == kConstant)
    fail(to.where, "the destination comes last, and is a register or memory");
  if (to.kind == kLiteral) fail(to.where, "literals are read-only; put the data after 'statics'");
  if (to.kind == kMemory) return store(from, to, op_named(fmt::format("store.{}", width.back())));
  const Op load = op_named(fmt::format("load.{}", width));
  if (from.kind == kMemory) return emit({load, to.base, from.base, vp::kConstant, k});
  if (from.kind == kLiteral) {
    emit({.op = Op::kLeaLiteral, .d = to.base, .k = k});
    return emit({load, to.base, to.base});
  }
  if (width != "w") {
    fail(mnemonic_->where,
         "a narrow copy is to or from memory; use sxb, sxh, zxh or 'and' on a register");
  }
  emit({.op = Op::kCpy, .d = to.base, .b = from.base, .k = k});
}

void Code::store(const Operand& from, const Operand& to, Op op) {
  if (from.kind > Operand::Kind::kConstant) fail(from.where, "'cpy' reaches memory only once");
  const auto offset = static_cast<std::uint32_t>(to.value);
  const auto value = static_cast<std::uint32_t>(from.value);
  if (from.base != kConstant) return emit({op, from.base, to.base, kConstant, offset});
  if (op != Op::kStoreW) {
    fitted({Value::Kind::kNumber, static_cast<std::int32_t>(value)}, op == Op::kStoreB ? 8 : 16,
           from.where);
  }
  if (value == 0) return emit({op, kZero, to.base, kConstant, offset});
  // No instruction stores any other constant, so borrow a register.
  const unsigned spare = to.base == 0 ? 1 : 0;
  emit({.op = Op::kPush, .d = spare});
  emit({.op = Op::kCpy, .d = spare, .k = value});
  emit({op, spare, to.base, kConstant, offset + (to.base == kSp ? 4 : 0)});
  emit({.op = Op::kPop, .d = spare});
}

void Code::copy_pair(Operand from, Operand to) {
  using enum Operand::Kind;
  const auto upper = [](Operand half) {
    if (half.kind == kRegister) {
      check_pair(half.base++, half.where);
    } else {
      half.value = half.kind == kConstant ? half.value >> 32U : half.value + 4;
    }
    return half;
  };
  const Operand from_upper = upper(from);
  const Operand to_upper = upper(to);
  // The low word goes last if it overwrites a register that the high word needs.
  const bool low_last = to.kind == kRegister && to.base == from_upper.base;
  if (!low_last) copy_word(from, to, "w");
  copy_word(from_upper, to_upper, "w");
  if (low_last) copy_word(from, to, "w");
}

void Code::binary(Cursor& cursor) {
  Operand a = operand(cursor);
  cursor.expect(",");
  Operand b = operand(cursor);
  const bool in_place = cursor.at_end();
  if (in_place) std::swap(a, b);
  for (const Operand& source : {a, b}) {
    if (source.kind > Operand::Kind::kConstant) fail(source.where, "only 'cpy' reaches memory");
  }
  if (in_place && a.base == kConstant)
    fail(a.where, "the destination comes last, and is a register");
  if (!in_place) cursor.expect(",");
  const unsigned d = in_place ? a.base : cursor.expect_register();

  Op op = op_named(mnemonic_->text);
  if (a.base == kConstant) {
    if (b.base == kConstant || (!mirror(op) && op != Op::kSub)) {
      fail(a.where, fmt::format("the first of three operands of {} must be a register",
                                mnemonic_->quoted()));
    }
    std::swap(a, b);
    if (op == Op::kSub) emit({.op = Op::kNeg, .d = d, .b = std::exchange(a.base, d)});
    op = mirror(op).value_or(Op::kAdd);
  } else if (op == Op::kSub && b.base == kConstant) {
    op = Op::kAdd;
    b.value = -b.value;
  }
  emit({op, d, a.base, b.base, static_cast<std::uint32_t>(b.value)});
}

void Code::unary(Cursor& cursor) {
  const unsigned b = cursor.expect_register();
  const unsigned d = cursor.accept(",") ? cursor.expect_register() : b;
  emit({.op = op_named(mnemonic_->text), .d = d, .b = b});
}

void Code::wide(Cursor& cursor) {
  const Opcode& row = row_of(op_named(mnemonic_->text));
  std::vector<Operand> given;
  do {
    const Location where = cursor.peek().where;
    given.push_back({Operand::Kind::kRegister, cursor.expect_register(), 0, where});
  } while (given.size() < (row.form == Form::kRr ? 2 : 3) && cursor.accept(","));
  if (row.form == Form::kRrr && given.size() == 1) cursor.unexpected("','");
  const Operand& d = given.back();
  const Operand& a = given.size() == 3 ? given[0] : d;
  const Operand& b = given[given.size() == 3 ? 1 : 0];
  for (const auto& [pair, used] : {std::pair{kPairA, a}, {kPairB, b}, {kPairD, d}}) {
    if ((row.pairs & pair) != 0) check_pair(used.base, used.where);
  }
  emit({row.op, d.base, a.base, b.base});
}

void Code::change_bits(Cursor& cursor) {
  const Location where = cursor.peek().where;
  const unsigned from = cursor.expect_register();
  const unsigned to = cursor.accept(",") ? cursor.expect_register() : from;
  constexpr std::uint32_t kSign = 0x80000000;
  const std::uint32_t mask = stem() == "not" ? ~0U : stem() == "neg" ? kSign : ~kSign;
  const Op op = stem() == "abs" ? Op::kAnd : Op::kXor;
  if (suffix() != "d") return emit({op, to, from, kConstant, mask});
  check_pair(from, where);
  if (from != to) {
    copy_pair({Operand::Kind::kRegister, from, 0, where}, {Operand::Kind::kRegister, to, 0, where});
  }
  emit({op, to + 1, to + 1, kConstant, mask});
}

void Code::lea(Cursor& cursor) {
  Instruction instruction{Op::kLeaLiteral};
  const Location where = cursor.peek().where;
  if (cursor.peek().kind == Token::Kind::kString) {
    strings_[cursor.take().text].push_back(listing_.code.size());
  } else if (cursor.peek().is("[")) {
    const Operand place = memory(cursor);
    if (place.kind == Operand::Kind::kMemory) instruction = {.op = Op::kAdd, .a = place.base};
    instruction.k = place.value;
  } else if (const Value value = symbols_.expression(cursor); value.kind == Value::Kind::kLabel) {
    instruction = {.op = Op::kLeaLabel, .target = static_cast<std::uint32_t>(value.number)};
  } else {
    if (value.kind == Value::Kind::kNumber) fail(where, "expected a label, a string or [memory]");
    if (value.kind == Value::Kind::kStatic) instruction = {.op = Op::kAdd, .a = kStatics};
    instruction.k = fitted({Value::Kind::kNumber, value.number}, 32, where);
  }
  cursor.expect(",");
  instruction.d = cursor.expect_register();
  emit(instruction);
}

void Code::stack(Cursor& cursor) {
  const Op op = op_named(stem());
  const auto first = static_cast<std::ptrdiff_t>(listing_.code.size());
  do {
    emit({.op = op, .d = cursor.expect_register()});
  } while (cursor.accept(","));
  if (op == Op::kPop) std::reverse(listing_.code.begin() + first, listing_.code.end());
}

void Code::structure(Cursor& cursor) {
  const std::uint32_t size = (symbols_.known_number(cursor, 0, spec::kVpCountLimit) + 3) / 4 * 4;
  const bool allocates = stem() == "allocstruct";
  emit({Op::kAdd, kSp, kSp, kConstant, allocates ? -size : size});
  if (allocates && cursor.accept(","))
    emit({.op = Op::kCpy, .d = cursor.expect_register(), .b = kSp});
}

void Code::transfer(Cursor& cursor) {
  if (register_number(cursor.peek())) {
    return emit({.op = op_named(mnemonic_->text + ".reg"), .a = cursor.expect_register()});
  }
  emit({.op = op_named(stem()), .target = label(cursor)});
}

void Code::to_import(Cursor& cursor) {
  Instruction instruction{.op = op_named(mnemonic_->text.substr(1) + ".import"),
                          .target = parse_import(cursor, listing_)};
  if (instruction.op == Op::kLeaImport) {
    cursor.expect(",");
    instruction.d = cursor.expect_register();
  }
  emit(instruction);
}

void Code::plain(Cursor& cursor) {
  const Op op = op_named(stem());
  emit({.op = op,
        .k = static_cast<std::uint32_t>(op == Op::kTao ? symbols_.number(cursor, 32) : 0)});
}

}  // namespace weft::vp::vpasm
