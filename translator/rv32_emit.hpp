// Writes RV32IMC instructions, each in its shortest encoding. A function takes the place to write
// and returns the next one, which keeps that pointer in a register.
#pragma once

#include <cstdint>

namespace weft::vp::rv32 {

using Half [[gnu::may_alias]] = std::uint16_t;
using Word = std::uint32_t;

constexpr unsigned kX0 = 0;
constexpr unsigned kRa = 1;
constexpr unsigned kX2 = 2;
constexpr unsigned kScratch = 31;  // Holds a constant or an address for one instruction.

// An ALU operation: funct3, and flags for the two funct7 values besides zero.
constexpr unsigned kAlternate = 8;
constexpr unsigned kMulDiv = 16;
enum Alu : std::uint8_t {
  kAdd,
  kSll,
  kSlt,
  kSltu,
  kXor,
  kSrl,
  kOr,
  kAnd,
  kSub = kAdd | kAlternate,
  kSra = kSrl | kAlternate,
  kMul = kMulDiv,
  kMulh,
  kMulhsu,
  kMulhu,
  kDiv,
  kDivu,
  kRem,
  kRemu,
};

// Flags that make further operations. A Use may have the first too.
constexpr unsigned kSwap = 32;      // Exchanges the operands.
constexpr unsigned kEquality = 64;  // Tests them for equality; with kSwap, for inequality.

// An access to memory: funct3, and a flag for stores.
constexpr unsigned kStore = 8;
enum Access : std::uint8_t { kLb, kLh, kLw, kLbu = 4, kLhu, kSb = kStore, kSh, kSw };

// What refers to a place: a branch's funct3, or one of the two values that branches leave free.
enum Use : std::uint8_t { kBeq, kBne, kJal, kTakeAddress, kBlt, kBge, kBltu, kBgeu };

// A use with its registers, in 16 bits. The first register is a branch's rs1, or else rd.
constexpr unsigned reference(unsigned use, unsigned first, unsigned second = 0) {
  return use | first << 3U | second << 8U;
}
constexpr bool is_branch(unsigned packed) { return (packed & 6U) != kJal; }

constexpr bool fits(Word value, unsigned bits) {
  return static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits) ==
         static_cast<std::int32_t>(value);
}
constexpr Word upper_part(Word value) { return (value + 0x800) & ~Word{0xfff}; }

// Bits `high` to `low` of the value, moved so that the lowest is at `to`.
constexpr Word field(Word value, unsigned high, unsigned low, unsigned to) {
  return (value >> low & ((2U << (high - low)) - 1)) << to;
}

// Whether both registers are among x8 to x15, as most compressed instructions need.
constexpr bool are_popular(unsigned one, unsigned other) { return ((one ^ 8U) | (other ^ 8U)) < 8; }

[[gnu::always_inline]] inline Half* put16(Half* out, Word instruction) {
  *out = instruction;
  return out + 1;
}

[[gnu::always_inline]] inline Half* put32(Half* out, Word instruction) {
  out[0] = instruction;
  out[1] = instruction >> 16U;
  return out + 2;
}

constexpr Word i_type(Word opcode, unsigned funct3, unsigned rd, unsigned rs1, Word immediate) {
  return opcode | rd << 7U | funct3 << 12U | rs1 << 15U | immediate << 20U;
}
constexpr Word lui(unsigned rd, Word value) { return 0x37U | rd << 7U | upper_part(value); }
constexpr Word jalr(unsigned rd, unsigned rs1, Word offset) {
  return i_type(0x67, 0, rd, rs1, offset);
}
constexpr Word ci_type(Word base, unsigned rd, Word immediate) {
  return base | rd << 7U | field(immediate, 4, 0, 2) | field(immediate, 5, 5, 12);
}

constexpr Word kEbreak = 0x9002;

[[gnu::always_inline]] inline Half* move(Half* out, unsigned rd, unsigned rs) {
  return put16(out, 0x8002U | rd << 7U | rs << 2U);
}

// `rd` is x0 or ra.
[[gnu::always_inline]] inline Half* jump_register(Half* out, unsigned rd, unsigned rs) {
  return put16(out, 0x8002U | rd << 12U | rs << 7U);
}

Half* alu(Half* out, unsigned operation, unsigned rd, unsigned rs1, unsigned rs2);
Half* alu_constant(Half* out, unsigned operation, unsigned rd, unsigned rs1, Word value);
Half* constant(Half* out, unsigned rd, Word value);
Half* access(Half* out, unsigned kind, unsigned data, unsigned base, Word offset);

// Writes a reference at its full size, four bytes or eight for an address, whatever the distance.
Half* refer_in_full(Half* out, unsigned packed, Word distance);

// Writes a reference to a place that is not ahead, at any distance within an image.
Half* refer_back(Half* out, unsigned packed, Word distance);

// Writes the opposite of a branch, which skips the four-byte jump that must follow.
[[gnu::always_inline]] inline Half* skip_jump_unless(Half* out, unsigned packed) {
  return put32(out, i_type(0x63, (packed & 7U) ^ 1U, 8, field(packed, 7, 3, 0), packed >> 8U));
}

constexpr unsigned kBranchBits = 13;

}  // namespace weft::vp::rv32
