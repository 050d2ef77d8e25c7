// Chooses between the compressed and full encodings of RV32IMC.
#include "translator/rv32_emit.hpp"

namespace weft::vp::rv32 {
namespace {

constexpr Word kOpImmediate = 0x13;

// The compressed instructions that work in place on x8 to x15.
constexpr Word cb_type(Word base, unsigned rd, Word immediate) {
  return ci_type(base, rd & 7U, immediate);
}

[[gnu::always_inline]] inline Half* add_constant(Half* out, unsigned rd, unsigned rs1, Word value) {
  if (rd == rs1 && value != 0) {
    if (fits(value, 6)) return put16(out, ci_type(0x0001, rd, value));
    if (rd == kX2 && value % 16 == 0 && fits(value, 10)) {
      return put16(out, 0x6101U | field(value, 9, 9, 12) | field(value, 4, 4, 6) |
                            field(value, 6, 6, 5) | field(value, 8, 7, 3) | field(value, 5, 5, 2));
    }
  } else if (value == 0) {
    return move(out, rd, rs1);
  } else if (rs1 == kX2 && are_popular(rd, rd) && (value & ~0x3fcU) == 0) {
    return put16(out, field(value, 5, 4, 11) | field(value, 9, 6, 7) | field(value, 2, 2, 6) |
                          field(value, 3, 3, 5) | field(rd, 2, 0, 2));
  }
  return put32(out, i_type(kOpImmediate, kAdd, rd, rs1, value));
}

}  // namespace

Half* alu(Half* out, unsigned operation, unsigned rd, unsigned rs1, unsigned rs2) {
  if (rd == rs1) {
    if (operation == kAdd && rs2 != kX0) return put16(out, 0x9002U | rd << 7U | rs2 << 2U);
    constexpr unsigned kCompressible = 1U << kSub | 1U << kXor | 1U << kOr | 1U << kAnd;
    if (are_popular(rd, rs2) && (kCompressible >> operation & 1U) != 0) {
      constexpr unsigned kFunct2 = 1U << 2 * kXor | 2U << 2 * kOr | 3U << 2 * kAnd;
      return put16(
          out, 0x8c01U | rd << 7U | field(kFunct2 >> 2 * operation, 1, 0, 5) | field(rs2, 2, 0, 2));
    }
  }
  return put32(out, i_type(0x33, operation & 7U, rd, rs1, rs2) | field(operation, 3, 3, 30) |
                        operation >> 4U << 25U);
}

Half* alu_constant(Half* out, unsigned operation, unsigned rd, unsigned rs1, Word value) {
  if (operation == kAdd && fits(value, 12)) return add_constant(out, rd, rs1, value);
  if ((operation & (kMulDiv | 3U)) == kSll) {  // Any of the three shifts.
    value &= 31U;
    if (rd == rs1 && value != 0) {
      if (operation == kSll) return put16(out, 0x0002U | rd << 7U | value << 2U);
      if (are_popular(rd, rd)) {
        return put16(out, cb_type(0x8001U | field(operation, 3, 3, 10), rd, value));
      }
    }
    value |= field(operation, 3, 3, 10);
  } else if (operation > kAnd || !fits(value, 12)) {
    return alu(constant(out, kScratch, value), operation, rd, rs1, kScratch);
  } else if (operation == kAnd && rd == rs1 && are_popular(rd, rd) && fits(value, 6)) {
    return put16(out, cb_type(0x8801, rd, value));
  }
  return put32(out, i_type(kOpImmediate, operation & 7U, rd, rs1, value));
}

Half* constant(Half* out, unsigned rd, Word value) {
  if (fits(value, 6)) return put16(out, ci_type(0x4001, rd, value));
  if (fits(value, 12)) return put32(out, i_type(kOpImmediate, kAdd, rd, kX0, value));
  // Half a value in sp could be below the stack limit.
  const unsigned part = rd == kX2 ? kScratch : rd;
  const Word upper = upper_part(value);
  out = fits(upper, 18) ? put16(out, ci_type(0x6001, part, upper >> 12U))
                        : put32(out, lui(part, value));
  return upper == value && part == rd ? out : alu_constant(out, kAdd, rd, part, value - upper);
}

Half* access(Half* out, unsigned kind, unsigned data, unsigned base, Word offset) {
  if ((kind & 7U) == kLw) {
    if (base == kX2 && (offset & ~0xfcU) == 0) {
      if (kind == kSw)
        return put16(out, 0xc002U | data << 2U | (offset & 0x3cU) << 7U | offset >> 6U << 7U);
      return put16(out, ci_type(0x4002, data, offset | offset >> 6U));
    }
    if (are_popular(data, base) && (offset & ~0x7cU) == 0) {
      return put16(out, 0x4000U | field(kind, 3, 3, 15) | field(offset, 5, 3, 10) |
                            field(base, 2, 0, 7) | field(offset, 2, 2, 6) | offset >> 6U << 5U |
                            field(data, 2, 0, 2));
    }
  }
  if (!fits(offset, 12)) [[unlikely]] {
    const Word upper = upper_part(offset);
    out = alu(constant(out, kScratch, upper), kAdd, kScratch, kScratch, base);
    return access(out, kind, data, kScratch, offset - upper);
  }
  if (kind < kStore) return put32(out, i_type(0x03, kind, data, base, offset));
  return put32(out, i_type(0x23, kind & 7U, offset & 31U, base, (offset & ~31U) | data));
}

Half* refer_in_full(Half* out, unsigned packed, Word distance) {
  const unsigned use = packed & 7U;
  const unsigned first = field(packed, 7, 3, 0);
  if (use == kJal) {
    return put32(out, 0x6fU | first << 7U | (distance & 0x800ff000U) | field(distance, 10, 1, 21) |
                          field(distance, 11, 11, 20));
  }
  if (use == kTakeAddress) {
    out = put32(out, 0x17U | kScratch << 7U | upper_part(distance));
    return put32(out, i_type(kOpImmediate, kAdd, first, kScratch, distance));
  }
  return put32(out, i_type(0x63, use, (distance & 30U) | field(distance, 11, 11, 0), first,
                           packed >> 8U | (distance & 0x7e0U)) |
                        (distance & 0x80000000U));
}

Half* refer_back(Half* out, unsigned packed, Word distance) {
  const unsigned first = field(packed, 7, 3, 0);
  if (is_branch(packed)) {
    constexpr unsigned kFree = reference(kBne, 7);  // The bits that c.beqz and c.bnez may vary.
    if ((packed & ~kFree) == reference(kBeq, 8) && fits(distance, 9)) {
      return put16(out, 0xc001U | field(packed, 0, 0, 13) | field(distance, 8, 8, 12) |
                            field(distance, 4, 3, 10) | field(first, 2, 0, 7) |
                            field(distance, 7, 6, 5) | field(distance, 2, 1, 3) |
                            field(distance, 5, 5, 2));
    }
    if (!fits(distance, kBranchBits)) {
      return refer_in_full(skip_jump_unless(out, packed), reference(kJal, kX0), distance - 4);
    }
  } else if ((packed & ~reference(0, kRa)) == kJal && fits(distance, 12)) {
    return put16(
        out, (0xa001U ^ first << 15U) | field(distance, 11, 11, 12) | field(distance, 4, 4, 11) |
                 field(distance, 9, 8, 9) | field(distance, 10, 10, 8) | field(distance, 6, 6, 7) |
                 field(distance, 7, 7, 6) | field(distance, 3, 1, 3) | field(distance, 5, 5, 2));
  }
  return refer_in_full(out, packed, distance);
}

}  // namespace weft::vp::rv32
