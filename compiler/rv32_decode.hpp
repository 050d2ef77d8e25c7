// Decodes and prints RV32IMC instructions, for the lifter and for `weft translate`.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "translator/rv32_emit.hpp"

namespace weft::vp::rv32 {

// A compressed instruction appears as the full one that it stands for.
struct Native {
  enum class Kind : std::uint8_t {
    kOther,  // Anything that is not plain RV32IMC.
    kAlu,
    kAluConstant,
    kLui,
    kAuipc,
    kAccess,
    kBranch,
    kJump,
    kJumpRegister,
    kTrap,  // `ebreak` or `unimp`.
    kFence,
  };
  Kind kind = Kind::kOther;
  unsigned function = 0;  // An Alu, an Access or a Use.
  unsigned rd = 0;        // For a store, the register stored.
  unsigned rs1 = 0;
  unsigned rs2 = 0;
  Word immediate = 0;
  unsigned size = 4;
};

// Decodes the first instruction of at least two bytes.
Native decode(std::span<const std::uint8_t> bytes);

std::string to_text(const Native& instruction, Word address);

}  // namespace weft::vp::rv32
