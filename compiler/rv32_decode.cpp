// RV32IMC, from bits to fields and from fields to text.
#include "compiler/rv32_decode.hpp"

#include <fmt/core.h>

namespace weft::vp::rv32 {
namespace {

using Kind = Native::Kind;

Word extend(Word value, unsigned bits) {
  return static_cast<std::int32_t>(value << (32 - bits)) >> (32 - bits);
}

Native decode_full(Word word) {
  const unsigned rd = field(word, 11, 7, 0);
  const unsigned funct3 = field(word, 14, 12, 0);
  const unsigned rs1 = field(word, 19, 15, 0);
  const unsigned rs2 = field(word, 24, 20, 0);
  const unsigned funct7 = word >> 25U;
  const Word immediate = extend(word >> 20U, 12);
  const unsigned alternate = funct7 == 0x20 ? kAlternate : 0;
  switch (word & 0x7fU) {
    case 0x33:
      if (funct7 > 1 && (funct3 | alternate) != kSub && (funct3 | alternate) != kSra) break;
      return {Kind::kAlu, funct3 | alternate | (funct7 == 1 ? kMulDiv : 0), rd, rs1, rs2};
    case 0x13:
      if (funct3 != kSll && funct3 != kSrl)
        return {Kind::kAluConstant, funct3, rd, rs1, 0, immediate};
      if (funct7 != 0 && (funct3 | alternate) != kSra) break;
      return {Kind::kAluConstant, funct3 | alternate, rd, rs1, 0, rs2};
    case 0x37:
      return {Kind::kLui, 0, rd, 0, 0, word & ~0xfffU};
    case 0x17:
      return {Kind::kAuipc, 0, rd, 0, 0, word & ~0xfffU};
    case 0x03:
      if (funct3 == 3 || funct3 > kLhu) break;
      return {Kind::kAccess, funct3, rd, rs1, 0, immediate};
    case 0x23:
      if (funct3 > kLw) break;
      return {Kind::kAccess, funct3 | kStore, rs2, rs1, 0, (immediate & ~31U) | rd};
    case 0x63:
      if (!is_branch(funct3)) break;
      return {Kind::kBranch,
              funct3,
              0,
              rs1,
              rs2,
              extend(field(word, 31, 31, 12) | field(word, 7, 7, 11) | field(word, 30, 25, 5) |
                         field(word, 11, 8, 1),
                     13)};
    case 0x6f:
      return {Kind::kJump,
              0,
              rd,
              0,
              0,
              extend(field(word, 31, 31, 20) | field(word, 19, 12, 12) | field(word, 20, 20, 11) |
                         field(word, 30, 21, 1),
                     21)};
    case 0x67:
      return {Kind::kJumpRegister, 0, rd, rs1, 0, immediate};
    case 0x0f:
      return {Kind::kFence};
    default:
      break;
  }
  constexpr Word kFullEbreak = 0x00100073;
  constexpr Word kUnimp = 0xc0001073;
  return {word == kFullEbreak || word == kUnimp ? Kind::kTrap : Kind::kOther};
}

Native decode_compressed(Word half) {
  const auto bits = [&](unsigned high, unsigned low, unsigned to) {
    return field(half, high, low, to);
  };
  const unsigned rd = bits(11, 7, 0);
  const unsigned rs2 = bits(6, 2, 0);
  const unsigned first = 8 + bits(9, 7, 0);
  const unsigned second = 8 + bits(4, 2, 0);
  const Word small = extend(bits(12, 12, 5) | rs2, 6);
  const Word word_offset = bits(12, 10, 3) | bits(6, 6, 2) | bits(5, 5, 6);
  const Word jump = extend(bits(12, 12, 11) | bits(11, 11, 4) | bits(10, 9, 8) | bits(8, 8, 10) |
                               bits(7, 7, 6) | bits(6, 6, 7) | bits(5, 3, 1) | bits(2, 2, 5),
                           12);
  const Word branch =
      extend(bits(12, 12, 8) | bits(11, 10, 3) | bits(6, 5, 6) | bits(4, 3, 1) | bits(2, 2, 5), 9);
  switch (bits(1, 0, 4) | bits(15, 13, 0)) {  // The quadrant, then funct3.
    case 0x00:
      if (half == 0) return {Kind::kTrap};
      return {Kind::kAluConstant,
              kAdd,
              second,
              kX2,
              0,
              bits(12, 11, 4) | bits(10, 7, 6) | bits(6, 6, 2) | bits(5, 5, 3)};
    case 0x02:
      return {Kind::kAccess, kLw, second, first, 0, word_offset};
    case 0x06:
      return {Kind::kAccess, kSw, second, first, 0, word_offset};
    case 0x10:
      return {Kind::kAluConstant, kAdd, rd, rd, 0, small};
    case 0x11:
      return {Kind::kJump, 0, kRa, 0, 0, jump};
    case 0x12:
      return {Kind::kAluConstant, kAdd, rd, kX0, 0, small};
    case 0x13:
      if (rd != kX2) return {Kind::kLui, 0, rd, 0, 0, small << 12U};
      return {
          Kind::kAluConstant,
          kAdd,
          kX2,
          kX2,
          0,
          extend(bits(12, 12, 9) | bits(6, 6, 4) | bits(5, 5, 6) | bits(4, 3, 7) | bits(2, 2, 5),
                 10)};
    case 0x14: {
      constexpr Alu kWithConstant[] = {kSrl, kSra, kAnd};
      constexpr Alu kWithRegister[] = {kSub, kXor, kOr, kAnd};
      if (bits(11, 10, 0) < 3)
        return {Kind::kAluConstant, kWithConstant[bits(11, 10, 0)], first, first, 0, small};
      if (bits(12, 12, 0) != 0) return {};
      return {Kind::kAlu, kWithRegister[bits(6, 5, 0)], first, first, second};
    }
    case 0x15:
      return {Kind::kJump, 0, kX0, 0, 0, jump};
    case 0x16:
      return {Kind::kBranch, kBeq, 0, first, kX0, branch};
    case 0x17:
      return {Kind::kBranch, kBne, 0, first, kX0, branch};
    case 0x20:
      return {Kind::kAluConstant, kSll, rd, rd, 0, small};
    case 0x22:
      return {Kind::kAccess, kLw, rd, kX2, 0, bits(12, 12, 5) | bits(6, 4, 2) | bits(3, 2, 6)};
    case 0x24:
      if (half == kEbreak) return {Kind::kTrap};
      if (rs2 == kX0) return {Kind::kJumpRegister, 0, bits(12, 12, 0), rd};
      if (bits(12, 12, 0) == 0) return {Kind::kAluConstant, kAdd, rd, rs2};
      return {Kind::kAlu, kAdd, rd, rd, rs2};
    case 0x26:
      return {Kind::kAccess, kSw, rs2, kX2, 0, bits(12, 9, 2) | bits(8, 7, 6)};
    default:
      return {};
  }
}

}  // namespace

Native decode(std::span<const std::uint8_t> bytes) {
  const Word low = bytes[0] | bytes[1] << 8U;
  if (low % 4 == 3) {
    return bytes.size() < 4 ? Native{} : decode_full(low | bytes[2] << 16U | Word{bytes[3]} << 24U);
  }
  Native instruction = decode_compressed(low);
  instruction.size = 2;
  return instruction;
}

std::string to_text(const Native& in, Word address) {
  static constexpr const char* kRegisters[] = {"zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
                                               "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                                               "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
                                               "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  static constexpr const char* kAlus[] = {
      "add", "sll", "slt", "sltu", "xor", "srl",  "or",     "and",   "sub", "",     "",    "",
      "",    "sra", "",    "",     "mul", "mulh", "mulhsu", "mulhu", "div", "divu", "rem", "remu"};
  static constexpr const char* kAccesses[] = {"lb", "lh", "lw", "",   "lbu", "lhu",
                                              "",   "",   "sb", "sh", "sw"};
  static constexpr const char* kBranches[] = {"beq", "bne", "", "", "blt", "bge", "bltu", "bgeu"};
  const char* rd = kRegisters[in.rd];
  const char* rs1 = kRegisters[in.rs1];
  const char* rs2 = kRegisters[in.rs2];
  const auto value = static_cast<std::int32_t>(in.immediate);
  switch (in.kind) {
    case Kind::kAlu:
      return fmt::format("{} {}, {}, {}", kAlus[in.function], rd, rs1, rs2);
    case Kind::kAluConstant:
      if (in.function == kAdd && in.rs1 == kX0) return fmt::format("li {}, {}", rd, value);
      if (in.function == kAdd && value == 0) return fmt::format("mv {}, {}", rd, rs1);
      if (in.function == kSltu) return fmt::format("sltiu {}, {}, {}", rd, rs1, value);
      return fmt::format("{}i {}, {}, {}", kAlus[in.function], rd, rs1, value);
    case Kind::kLui:
      return fmt::format("lui {}, {:#x}", rd, in.immediate >> 12U);
    case Kind::kAuipc:
      return fmt::format("auipc {}, {:#x}", rd, in.immediate >> 12U);
    case Kind::kAccess:
      return fmt::format("{} {}, {}({})", kAccesses[in.function], rd, value, rs1);
    case Kind::kBranch:
      return fmt::format("{} {}, {}, {:#x}", kBranches[in.function], rs1, rs2,
                         address + in.immediate);
    case Kind::kJump:
      return fmt::format("jal {}, {:#x}", rd, address + in.immediate);
    case Kind::kJumpRegister:
      return fmt::format("jalr {}, {}({})", rd, value, rs1);
    case Kind::kTrap:
      return "ebreak";
    case Kind::kFence:
      return "fence";
    case Kind::kOther:
      break;
  }
  return "unknown";
}

}  // namespace weft::vp::rv32
