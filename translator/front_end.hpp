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
// the start of the tool and defined in order. For binary operations, accesses and branches it gets
// its own selection: the byte that `select` gave for the operation at compile time. Data comes
// after all the code, at offsets that run through the literals and on into the template of the
// statics.
template <class T>
concept BackEnd = requires(T back, unsigned n, Op op, Operands operands, WideOperands wide,
                           Transfer transfer, Lit lit, const std::uint8_t* bytes) {
  n = T::map_register(n);
  n = T::select(op);
  !back.has_room(bytes);  // Asked before each instruction and LIT, with its position.
  back.define_label(n);
  back.copy(operands);
  back.binary(n, operands);
  back.unary(op, operands);
  back.access(n, operands);  // A load or a store.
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

// The opcodes of one shape share the code that reads and checks them.
struct Shape {
  Group group = Group::kInvalid;
  Form form = Form::kNone;
  constexpr bool operator==(const Shape&) const = default;
};

constexpr Shape shape_of(Opcode row) {
  if (row.group == Group::kData) return {};
  if (row.group == Group::kStore) return {Group::kLoad, row.form};
  if (row.group == Group::kRoutine || row.group == Group::kWide) return {Group::kWide, Form::kNone};
  return {row.group, row.form};
}

struct Shapes {
  std::array<Shape, kOpcodeCount> list{};
  unsigned count = 1;  // The first is that of no instruction.

  constexpr std::uint8_t index(Shape shape) const {
    unsigned found = 0;
    while (found < count && list[found] != shape) ++found;
    return found;
  }
};

inline constexpr Shapes kShapes = [] {
  Shapes shapes;
  for (const Opcode& row : kOpcodes) {
    if (shapes.index(shape_of(row)) == shapes.count) shapes.list[shapes.count++] = shape_of(row);
  }
  return shapes;
}();

// What a tile keeps of an opcode.
struct Row {
  std::uint8_t shape;
  std::uint8_t detail;  // The back end's selection; for a wide instruction, its pairs.
};
constexpr unsigned kUnary = 8;  // A flag beside the pairs.

template <class Back>
inline constexpr auto kRows = by_opcode([](Opcode row) {
  const Shape shape = shape_of(row);
  const std::uint8_t pairs = row.pairs | (row.form == Form::kRr ? kUnary : 0);
  return Row{kShapes.index(shape), shape.group == Group::kWide ? pairs : Back::select(row.op)};
});

// Everything is inlined into one loop, with a case for each shape, so that an instruction costs
// one indirect jump and the state stays in registers.
#pragma clang attribute push([[gnu::always_inline]], apply_to = function)
template <BackEnd Back>
class FrontEnd {
 public:
  FrontEnd(const Tool& tool, Back& back)
      : tool_{tool}, back_{back}, reader_{tool.code(), tool.code() + tool.code_size} {}

  Status run() {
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
  // What an instruction gives when the block goes on. Status::kOk ends the block.
  static constexpr auto kMore = static_cast<Status>(0xff);

  // The empty statement keeps a compiler from preparing the status on the path that succeeds.
  static Status refuse(Status status) {
    asm volatile("");
    return status;
  }

  // Translates up to the next label, or a proper end of the code.
  Status block() {
    while (true) {
      if (reader_.next >= reader_.end) return refuse(Status::kRunsOffEnd);
      if (!back_.has_room(reader_.next)) return refuse(Status::kNoRoom);
      if (*reader_.next >= kOpcodeCount) return refuse(Status::kBadOpcode);
      const auto op = static_cast<Op>(reader_.byte());
      const Row& row = kRows<Back>[static_cast<unsigned>(op)];
      // Only a real switch, each case of which goes on by itself, compiles to the bare jump.
#define WEFT_CASE(index)                                                      \
  case index:                                                                 \
    if constexpr ((index) < kShapes.count) {                                  \
      const Status status = instruction<kShapes.list[index]>(op, row.detail); \
      if (status == kMore) continue;                                          \
      return status;                                                          \
    }                                                                         \
    __builtin_unreachable()
#define WEFT_FOUR_CASES(first) \
  WEFT_CASE(first);            \
  WEFT_CASE((first) + 1);      \
  WEFT_CASE((first) + 2);      \
  WEFT_CASE((first) + 3)
#define WEFT_TWELVE_CASES(first) \
  WEFT_FOUR_CASES(first);        \
  WEFT_FOUR_CASES((first) + 4);  \
  WEFT_FOUR_CASES((first) + 8)
      static_assert(kShapes.count <= 36);
      switch (row.shape) {
        WEFT_TWELVE_CASES(0);
        WEFT_TWELVE_CASES(12);
        WEFT_TWELVE_CASES(24);
        default:
          __builtin_unreachable();
      }
#undef WEFT_TWELVE_CASES
#undef WEFT_FOUR_CASES
#undef WEFT_CASE
    }
  }

  // `op` is the opcode, and so the operation only if that has one form.
  template <Shape kShape>
  Status instruction(Op op, unsigned detail) {
    Operands x;
    std::uint32_t ahead = 0;
    if (!read<kShape>(x, ahead)) return refuse(Status::kBadOperand);
    // clang-format off
    switch (kShape.group) {
      case Group::kCopy: back_.copy(x); return kMore;
      case Group::kBinary: back_.binary(detail, x); return kMore;
      case Group::kUnary: back_.unary(op, x); return kMore;
      case Group::kLoad: back_.access(detail, x); return kMore;
      case Group::kStack: op == Op::kPush ? back_.push(x.d) : back_.pop(x.d); return kMore;
      case Group::kBranch: return branch(detail, x, ahead);
      case Group::kBranchZero:
        return branch(detail, {x.d, x.a, Back::map_register(kZero), 0}, x.k);
      case Group::kToLabel:
        if (label_ + x.k >= tool_.label_count) return refuse(Status::kBadLabel);
        back_.to_label(transfer(op, Op::kJmp), label_ + x.k);
        return op == Op::kJmp ? Status::kOk : kMore;
      case Group::kToRegister:
        if (kShape.form == Form::kNone) {
          op = Op::kJmpReg;
          x.a = Back::map_register(kLr);
        }
        back_.to_register(transfer(op, Op::kJmpReg), x.a);
        return op == Op::kJmpReg ? Status::kOk : kMore;
      case Group::kToImport:
        if (x.k >= tool_.import_count) return refuse(Status::kBadLink);
        back_.to_link(transfer(op, Op::kJmpImport), x.k);
        return op == Op::kJmpImport ? Status::kOk : kMore;
      case Group::kAddress: return address(op, x);
      case Group::kWide: return wide(op, detail);
      case Group::kSystem:
        kShape.form == Form::kN ? back_.tao(x.k) : back_.trap();
        return kShape.form == Form::kN ? kMore : Status::kOk;
      case Group::kLabel:
        return reader_.next < reader_.end ? Status::kOk : refuse(Status::kRunsOffEnd);
      default: return refuse(Status::kBadOpcode);
    }
    // clang-format on
  }

  // Reads all the bytes before it maps any register, so that little is live across a long number.
  template <Shape kShape>
  bool read(Operands& operands, std::uint32_t& ahead) {
    constexpr Form kForm = kShape.form;
    constexpr bool kIsWide = kForm == Form::kRw || kForm == Form::kGw || kForm == Form::kZw;
    const unsigned byte = kForm > Form::kN ? reader_.byte() : 0;
    const unsigned z = kForm == Form::kRrr ? reader_.byte() : 0;
    const std::uint32_t n =
        kIsWide || kForm == Form::kN || kForm == Form::kRrn ? reader_.number() : 0;
    if (kShape.group == Group::kBranch) ahead = reader_.number();
    if (z >= kRegisterCount) return false;

    const auto map = Back::map_register;
    const unsigned x = map(byte >> 4U);
    const unsigned y = byte & 15U;
    // clang-format off
    switch (kForm) {
      case Form::kNone:
      case Form::kN:   operands = {0, 0, kConstant, n}; break;
      case Form::kR:   operands = {x, x, kConstant, 0}; return y == 0;
      case Form::kRr:  operands = {x, x, map(y), 0}; break;
      case Form::kRrr: operands = {x, map(y), map(z), 0}; break;
      case Form::kRq:  operands = {x, x, kConstant, y - kQuickBias}; break;
      case Form::kRw:  operands = {x, x, kConstant, 16 * n + y}; break;
      case Form::kRrn: operands = {x, map(y), kConstant, n}; break;
      case Form::kM0:  operands = {x, map(y), kConstant, 0}; break;
      case Form::kM4:  operands = {x, map(y), kConstant, 4}; break;
      case Form::kM8:  operands = {x, map(y), kConstant, 8}; break;
      case Form::kSq:  operands = {x, map(kSp), kConstant, 4 * y}; break;
      case Form::kGw:  operands = {x, map(kStatics), kConstant, 16 * n + y}; break;
      case Form::kZw:  operands = {map(kZero), x, kConstant, 16 * n + y}; break;
    }
    // clang-format on
    return true;
  }

  Status branch(unsigned detail, Operands operands, std::uint32_t ahead) {
    if (label_ + ahead >= tool_.label_count) return refuse(Status::kBadLabel);
    back_.branch(detail, operands, label_ + ahead);
    return kMore;
  }

  // Each jump is followed in the table by its `bl` and its `call`.
  static Transfer transfer(Op op, Op jump) {
    return static_cast<Transfer>(static_cast<unsigned>(op) - static_cast<unsigned>(jump));
  }

  Status address(Op op, Operands operands) {
    Lit kind = Lit::kLiteral;
    if (op == Op::kLeaLabel) {
      kind = Lit::kLabel;
      operands.k += label_;
      if (operands.k >= tool_.label_count) return refuse(Status::kBadLabel);
    } else if (op == Op::kLeaImport) {
      kind = Lit::kImport;
      if (operands.k >= tool_.import_count) return Status::kBadLink;
    }
    back_.address(kind, operands.d, operands.k);
    return kMore;
  }

  Status wide(Op op, unsigned pairs) {
    const bool unary = (pairs & kUnary) != 0;
    const unsigned byte = reader_.byte();
    const WideOperands x{byte >> 4U, byte & 15U, unary ? byte & 15U : reader_.byte(), pairs, unary};
    const unsigned too_high = (x.d > kLastPair ? kPairD : 0) | (x.a > kLastPair ? kPairA : 0) |
                              (x.b > kLastPair ? kPairB : 0);
    if ((pairs & too_high) != 0 || x.b >= kRegisterCount) return Status::kBadOperand;
    if (static_cast<unsigned>(op) < kFirstRoutine) {
      back_.wide(op, x);
      return kMore;
    }
    for (unsigned i = 0; i < tool_.routine_count; ++i) {
      if (Op{tool_.routines[i]} != op) continue;
      back_.routine(op, x, tool_.import_count + i);
      return kMore;
    }
    return Status::kBadLink;
  }

  Status data() {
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

  bool may_hold(std::uint32_t offset, Lit kind, std::uint32_t target) const {
    return offset % 4 == 0 && (kind != Lit::kLabel || target < tool_.label_count) &&
           (kind != Lit::kImport || target < tool_.import_count) &&
           (kind != Lit::kStatic || offset >= tool_.literal_size);
  }

  const Tool& tool_;
  Back& back_;
  Reader reader_;
  std::uint32_t label_ = 0;  // The latest one.
};
#pragma clang attribute pop

}  // namespace detail

// Whatever the back end has made is void unless this returns Status::kOk.
template <BackEnd Back>
[[gnu::always_inline]] inline Status walk(const Tool& tool, Back& back) {
  return detail::FrontEnd<Back>{tool, back}.run();
}

}  // namespace weft::vp
