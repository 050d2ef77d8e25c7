// A tool as lists of instructions and data: what host-side programs build, print and interpret.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "translator/format.hpp"
#include "translator/opcodes.hpp"

namespace weft::vp {

// An operation with its operands, whatever its form. `bz` and `bnz` appear as `beq` and `bne`.
// Every label appears as an Op::kLabel, whether or not the encoding needs a byte for it.
struct Instruction {
  Op op{};
  unsigned d = 0;
  unsigned a = 0;
  unsigned b = kConstant;
  std::uint32_t k = 0;
  std::uint32_t target = 0;  // A label, or an index into the imports.
};

// One value of literal data; or with Lit::kSpace, that many zero bytes.
struct Datum {
  Lit kind{};
  std::uint64_t value = 0;

  [[nodiscard]] std::uint32_t size() const {
    if (kind == Lit::kSpace) return static_cast<std::uint32_t>(value);
    return kind < Lit::kSpace ? 1U << static_cast<unsigned>(kind) : 4;
  }
};

inline std::uint32_t size_of(const std::vector<Datum>& data) {
  std::uint32_t size = 0;
  for (const Datum& datum : data) size += datum.size();
  return size;
}

struct Import {
  std::string name;
  Binding binding{};
  bool operator==(const Import&) const = default;
};

struct Listing {
  std::string name;
  std::uint32_t stack_size = 0;
  std::vector<Import> imports;
  std::vector<Instruction> code;
  std::vector<Datum> literals;
  std::vector<Datum> statics;
};

constexpr const Opcode& row_of(Op op) { return kOpcodes[static_cast<unsigned>(op)]; }

constexpr bool refers_to_label(Op op) {
  const Group group = row_of(op).group;
  return group == Group::kBranch || group == Group::kToLabel || op == Op::kLeaLabel;
}

constexpr bool refers_to_import(Op op) {
  return row_of(op).group == Group::kToImport || op == Op::kLeaImport;
}

// Decodes a tool that has been verified. It shares no decoding with the translator's front end,
// so that the interpreter is a second opinion on the encoding too.
Listing decode_tool(const Node& node);

}  // namespace weft::vp
