// The part of translation that every processor shares: it decodes and verifies a tool in one pass,
// and hands each sound instruction to a back end, which only selects native instructions.
#pragma once

#include <cstdint>

#include "translator/format.hpp"
#include "translator/opcodes.hpp"
#include "translator/reader.hpp"

namespace weft::vp {

// An instruction's registers, as the back end's map_register numbers them, and its constant.
struct Operands {
  unsigned d;
  unsigned a;
  unsigned b;  // kConstant if `k` takes its place.
  std::uint32_t k;
};

// The VP registers of a 64-bit or floating-point instruction. A unary one has no `a`.
struct WideOperands {
  unsigned d;
  unsigned a;
  unsigned b;
  unsigned pairs;
  bool unary;
};

// How a transfer of control treats the return address.
enum class Transfer : std::uint8_t { kJump, kLink, kCall };

// Every index and register that a back end is given has been checked. Labels are numbered from
// the start of the tool and defined in order. Where an operation has several forms, the back end
// gets the opcode, to index a table made with by_opcode. Data comes after all the code, at offsets
// that run through the literals and on into the template of the statics.
template <class T>
concept BackEnd = requires(T back, unsigned n, Op op, Operands operands, WideOperands wide,
                           Transfer transfer, Lit lit, const std::uint8_t* bytes) {
  n = T::map_register(n);
  !back.has_room(bytes);  // Asked before each instruction and LIT, with its position.
  back.define_label(n);
  back.copy(operands);
  back.binary(n, operands);
  back.unary(op, operands);
  back.load(n, operands);
  back.store(n, operands);
  back.push(n);
  back.pop(n);
  back.branch(n, operands, n);
  back.to_label(transfer, n);
  back.to_register(transfer, n);
  back.to_link(transfer, n);
  back.address(lit, n, n);
  back.wide(op, wide);
  back.routine(op, wide, n);
  back.tao(n);
  back.trap();
  back.data(lit, n, bytes, n);    // Offset, contents (null for space) and size.
  !back.data_address(lit, n, n);  // Offset and target. False if out of room.
};

namespace detail {

struct Shape {
  Form form;
  Group group;
};
inline constexpr auto kShapes = by_opcode([](Opcode row) { return Shape{row.form, row.group}; });
inline constexpr auto kPairs = by_opcode<kFirstWide>([](Opcode row) { return row.pairs; });

// Everything is inlined into one loop, so that its state and the back end's stay in registers.
template <BackEnd Back>
class FrontEnd {
 public:
  FrontEnd(const Tool& tool, Back& back)
      : tool_{tool}, back_{back}, reader_{tool.code(), tool.code() + tool.code_size} {}

  [[gnu::always_inline]] Status run() {
    for (;; ++label_) {
      if (label_ == tool_.label_count) return Status::kBadLabel;
      back_.define_label(label_);
      if (const Status status = block(); status != Status::kOk) return status;
      if (reader_.next >= reader_.end) break;
    }
    if (reader_.overrun()) return Status::kRunsOffEnd;
    return label_ + 1 == tool_.label_count ? data() : Status::kBadLabel;
  }

 private:
  // Translates up to the next label, or a proper end of the code.
  [[gnu::always_inline]] Status block() {
    while (reader_.next < reader_.end) {
      if (!back_.has_room(reader_.next)) return Status::kNoRoom;
      const unsigned opcode = reader_.byte();
      if (opcode >= kOpcodeCount) return Status::kBadOpcode;
      const Shape shape = kShapes[opcode];
      const auto op = static_cast<Op>(opcode);  // Right for operations that have one form.
      const std::uint8_t* registers = reader_.next;
      Operands operands;
      if (!read_operands(shape.form, operands)) return Status::kBadOperand;

      switch (shape.group) {
        case Group::kCopy:
          back_.copy(operands);
          break;
        case Group::kBinary:
          back_.binary(opcode, operands);
          break;
        case Group::kUnary:
          back_.unary(op, operands);
          break;
        case Group::kLoad:
          back_.load(opcode, operands);
          break;
        case Group::kStore:
          back_.store(opcode, operands);
          break;
        case Group::kStack:
          op == Op::kPush ? back_.push(operands.d) : back_.pop(operands.d);
          break;
        case Group::kBranchZero:
        case Group::kBranch: {
          const std::uint32_t target =
              label_ + (shape.group == Group::kBranch ? reader_.number() : operands.k);
          if (shape.group == Group::kBranchZero) operands.b = Back::map_register(kZero);
          if (target >= tool_.label_count) return Status::kBadLabel;
          back_.branch(opcode, operands, target);
          break;
        }
        case Group::kToLabel:
          if (label_ + operands.k >= tool_.label_count) return Status::kBadLabel;
          back_.to_label(transfer(op, Op::kJmp), label_ + operands.k);
          if (op == Op::kJmp) return Status::kOk;
          break;
        case Group::kToRegister:
          if (op == Op::kRet) operands.a = Back::map_register(kLr);
          back_.to_register(op == Op::kRet ? Transfer::kJump : transfer(op, Op::kJmpReg),
                            operands.a);
          if (op == Op::kRet || op == Op::kJmpReg) return Status::kOk;
          break;
        case Group::kToImport:
          if (operands.k >= tool_.import_count) return Status::kBadLink;
          back_.to_link(transfer(op, Op::kJmpImport), operands.k);
          if (op == Op::kJmpImport) return Status::kOk;
          break;
        case Group::kAddress:
          if (const Status status = address(op, operands); status != Status::kOk) return status;
          break;
        case Group::kWide:
        case Group::kRoutine:
          if (const Status status = wide(opcode, shape, registers); status != Status::kOk) {
            return status;
          }
          break;
        case Group::kSystem:
          if (op == Op::kTao) {
            back_.tao(operands.k);
            break;
          }
          back_.trap();
          return Status::kOk;
        case Group::kLabel:
          return reader_.next < reader_.end ? Status::kOk : Status::kRunsOffEnd;
        case Group::kData:
        case Group::kInvalid:
          return Status::kBadOpcode;
        default:
          __builtin_unreachable();
      }
    }
    return Status::kRunsOffEnd;
  }

  [[gnu::always_inline]] bool read_operands(Form form, Operands& operands) {
    const unsigned x = *reader_.next >> 4U;
    const unsigned y = *reader_.next & 15U;
    const unsigned rx = Back::map_register(x);
    const auto map = Back::map_register;
    if (form > Form::kN) ++reader_.next;
    switch (form) {
      case Form::kNone:
        operands = {0, 0, kConstant, 0};
        break;
      case Form::kN:
        operands = {0, 0, kConstant, reader_.number()};
        break;
      case Form::kR:
        operands = {rx, rx, kConstant, 0};
        return y == 0;
      case Form::kRr:
        operands = {rx, rx, map(y), 0};
        break;
      case Form::kRrr: {
        const unsigned z = reader_.byte();
        if (z >= kRegisterCount) return false;
        operands = {rx, map(y), map(z), 0};
        break;
      }
      case Form::kRq:
        operands = {rx, rx, kConstant, y - kQuickBias};
        break;
      case Form::kRw:
        operands = {rx, rx, kConstant, reader_.number() * 16 + y};
        break;
      case Form::kRrn:
        operands = {rx, map(y), kConstant, reader_.number()};
        break;
      case Form::kM0:
        operands = {rx, map(y), kConstant, 0};
        break;
      case Form::kM4:
        operands = {rx, map(y), kConstant, 4};
        break;
      case Form::kM8:
        operands = {rx, map(y), kConstant, 8};
        break;
      case Form::kSq:
        operands = {rx, map(kSp), kConstant, 4 * y};
        break;
      case Form::kGw:
        operands = {rx, map(kStatics), kConstant, reader_.number() * 16 + y};
        break;
      case Form::kZw:
        operands = {map(kZero), rx, kConstant, reader_.number() * 16 + y};
        break;
      default:
        __builtin_unreachable();
    }
    return true;
  }

  // Each jump is followed in the table by its `bl` and its `call`.
  static Transfer transfer(Op op, Op jump) {
    return static_cast<Transfer>(static_cast<unsigned>(op) - static_cast<unsigned>(jump));
  }

  [[gnu::always_inline]] Status address(Op op, Operands operands) {
    Lit kind = Lit::kLiteral;
    if (op == Op::kLeaLabel) {
      kind = Lit::kLabel;
      operands.k += label_;
      if (operands.k >= tool_.label_count) return Status::kBadLabel;
    } else if (op == Op::kLeaImport) {
      kind = Lit::kImport;
      if (operands.k >= tool_.import_count) return Status::kBadLink;
    }
    back_.address(kind, operands.d, operands.k);
    return Status::kOk;
  }

  [[gnu::always_inline]] Status wide(unsigned opcode, Shape shape, const std::uint8_t* registers) {
    const bool unary = shape.form == Form::kRr;
    const unsigned y = registers[0] & 15U;
    const WideOperands operands{static_cast<unsigned>(registers[0] >> 4U), y,
                                unary ? y : registers[1], kPairs[opcode - kFirstWide], unary};
    const unsigned too_high = (operands.d > kLastPair ? kPairD : 0) |
                              (operands.a > kLastPair ? kPairA : 0) |
                              (operands.b > kLastPair ? kPairB : 0);
    if ((operands.pairs & too_high) != 0) return Status::kBadOperand;
    if (opcode < kFirstRoutine) {
      back_.wide(static_cast<Op>(opcode), operands);
      return Status::kOk;
    }
    for (unsigned i = 0; i < tool_.routine_count; ++i) {
      if (tool_.routines[i] != opcode) continue;
      back_.routine(static_cast<Op>(opcode), operands, tool_.import_count + i);
      return Status::kOk;
    }
    return Status::kBadLink;
  }

  [[gnu::always_inline]] Status data() {
    reader_.end = tool_.end;
    const std::uint32_t size = tool_.literal_size + tool_.template_size;
    for (std::uint32_t offset = 0; offset < size;) {
      if (!back_.has_room(reader_.next)) return Status::kNoRoom;
      if (reader_.byte() != static_cast<unsigned>(Op::kLit)) return Status::kBadData;
      const std::uint32_t header = reader_.number();
      const auto kind = static_cast<Lit>(header & 15U);
      const unsigned width_log2 = kind < Lit::kSpace ? header & 3U : kind == Lit::kSpace ? 0 : 2;
      const std::uint32_t bytes = header >> 4U << width_log2;
      const std::uint32_t left = (offset < tool_.literal_size ? tool_.literal_size : size) - offset;
      if (reader_.overrun() || kind > Lit::kStatic || bytes - 1 >= left) return Status::kBadData;
      if (kind > Lit::kSpace) {
        for (const std::uint32_t end = offset + bytes; offset < end; offset += 4) {
          const std::uint32_t target = reader_.number();
          if (reader_.overrun() || !may_hold(offset, kind, target)) return Status::kBadData;
          if (!back_.data_address(kind, offset, target)) return Status::kNoRoom;
        }
        continue;
      }
      const std::uint32_t stored = kind == Lit::kSpace ? 0 : bytes;
      if (stored > static_cast<std::uint32_t>(reader_.end - reader_.next)) return Status::kBadData;
      back_.data(kind, offset, stored == 0 ? nullptr : reader_.next, bytes);
      reader_.next += stored;
      offset += bytes;
    }
    return Status::kOk;
  }

  [[gnu::always_inline]] bool may_hold(std::uint32_t offset, Lit kind, std::uint32_t target) const {
    return offset % 4 == 0 && (kind != Lit::kLabel || target < tool_.label_count) &&
           (kind != Lit::kImport || target < tool_.import_count) &&
           (kind != Lit::kStatic || offset >= tool_.literal_size);
  }

  const Tool& tool_;
  Back& back_;
  Reader reader_;
  std::uint32_t label_ = 0;  // The latest one.
};

}  // namespace detail

// Whatever the back end has made is void unless this returns Status::kOk.
template <BackEnd Back>
[[gnu::always_inline]] inline Status walk(const Tool& tool, Back& back) {
  return detail::FrontEnd<Back>{tool, back}.run();
}

}  // namespace weft::vp
