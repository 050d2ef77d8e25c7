// Chooses between the compressed and full encodings of RV32IMC.
#include "translator/rv32_emit.hpp"

namespace weft::vp::rv32 {
namespace {

constexpr Word kOpImmediate = 0x13;

// The rare cases are functions of their own, so that the common ones need no stack frame.

[[gnu::noinline]] Half* compare(Half* out, unsigned operation, unsigned rd, unsigned rs1,
                                unsigned rs2) {
  if (operation < kEquality) return alu(out, operation - kSwap, rd, rs2, rs1);
  out = alu(out, kXor, kScratch, rs1, rs2);
  return operation == kEquality ? alu_constant(out, kSltu, rd, kScratch, 1)
                                : alu(out, kSltu, rd, kX0, kScratch);
}

[[gnu::noinline]] Half* alu_through_scratch(Half* out, unsigned operation, unsigned rd,
                                            unsigned rs1, Word value) {
  if (value == 0) return alu(out, operation, rd, rs1, kX0);
  return alu(constant(out, kScratch, value), operation, rd, rs1, kScratch);
}

[[gnu::noinline]] Half* access_far(Half* out, unsigned kind, unsigned data, unsigned base,
                                   Word offset) {
  const Word upper = upper_part(offset);
  return access(alu_through_scratch(out, kAdd, kScratch, base, upper), kind, data, kScratch,
                offset - upper);
}

}  // namespace

Half* alu(Half* out, unsigned operation, unsigned rd, unsigned rs1, unsigned rs2) {
  if (operation >= kSwap) return compare(out, operation, rd, rs1, rs2);
  if (rd == rs1) {
    if (operation == kAdd && rs2 != kX0) return put16(out, 0x9002U + (rd << 7U) + (rs2 << 2U));
    constexpr unsigned kCompressible = 1U << kSub | 1U << kXor | 1U << kOr | 1U << kAnd;
    if ((kCompressible >> operation & 1U) != 0 && are_popular(rd, rs2)) {
      constexpr unsigned kFunct2 = 1U << 2 * kXor | 2U << 2 * kOr | 3U << 2 * kAnd;
      return put16(
          out, 0x8c01U | rd << 7U | field(kFunct2 >> 2 * operation, 1, 0, 5) | field(rs2, 2, 0, 2));
    }
  }
  const Word funct7 = operation < kAlternate ? 0 : operation < kMulDiv ? 0x20 : 1;
  return put32(out, i_type(0x33, operation & 7U, rd, rs1, rs2 | funct7 << 5U));
}

Half* alu_constant(Half* out, unsigned operation, unsigned rd, unsigned rs1, Word value) {
  if (operation == kAdd) {
    if (value == 0) return move(out, rd, rs1);
    if (rd == rs1 && fits(value, 6)) return put16(out, ci_type(0x0001, rd, value));
    if (rs1 == kX2) {
      if (rd == kX2 && value % 16 == 0 && fits(value, 10)) {
        return put16(out, 0x6101U | field(value, 9, 9, 12) | field(value, 4, 4, 6) |
                              field(value, 6, 6, 5) | field(value, 8, 7, 3) |
                              field(value, 5, 5, 2));
      }
    }
  } else if ((operation & ~(kSra ^ kSll)) == kSll) {  // Any of the three shifts.
    value &= 31U;
    const Word alternate = operation >> 3U << 10U;
    if (rd == rs1 && value != 0) {
      const Word fields = rd << 7U | value << 2U;
      if (operation == kSll) return put16(out, fields + 0x0002);
      if (are_popular(rd, rd)) return put16(out, fields + 0x7c01 + alternate);  // Less the 8 in rd.
    }
    value |= alternate;
    operation &= 7U;
  } else if (operation > kAnd) {
    return alu_through_scratch(out, operation, rd, rs1, value);
  } else if (operation == kAnd && rd == rs1 && are_popular(rd, rd) && fits(value, 6)) {
    return put16(out, ci_type(0x8801, rd & 7U, value));
  }
  if (!fits(value, 12)) return alu_through_scratch(out, operation, rd, rs1, value);
  return put32(out, i_type(kOpImmediate, operation, rd, rs1, value));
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
    if (base == kX2) {
      if ((offset & ~0xfcU) == 0) {
        const Word rotated = offset | offset >> 6U;  // Only its low six bits count.
        return put16(out, kind == kSw ? 0xc002U + (data << 2U) + field(rotated, 5, 0, 7)
                                      : ci_type(0x4002, data, rotated));
      }
    } else if (((offset & ~0x7cU) | ((data ^ 8U) | (base ^ 8U)) >> 3U) == 0) {
      // The constant takes away kLw and the two registers' eights.
      constexpr Word kBase = 0x4000 - (kLw << 12U) - (8U << 7U) - (8U << 2U);
      return put16(out, kBase + (kind << 12U) + (base << 7U) + (data << 2U) +
                            field(offset, 5, 3, 10) + field(offset, 2, 2, 6) +
                            (offset >> 6U << 5U));
    }
  }
  if (!fits(offset, 12)) return access_far(out, kind, data, base, offset);
  if (kind < kStore) return put32(out, i_type(0x03, kind, data, base, offset));
  return put32(out, i_type(0x23, kind - kStore, offset & 31U, base, (offset & ~31U) | data));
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
