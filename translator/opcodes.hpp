// The instruction table of spec/vp.toml, turned at compile time into tables indexed by opcode.
#pragma once

#include <array>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <weft/spec/vp.hpp>

namespace weft::vp {

using Op = spec::VpOp;
using Form = spec::VpForm;
using Group = spec::VpGroup;
using Lit = spec::VpLit;

// Registers 0 to 15, and two values that some forms use in a register's place.
constexpr unsigned kRegisterCount = 16;
constexpr unsigned kLastPair = 12;
constexpr unsigned kLr = 14;
constexpr unsigned kSp = 15;
constexpr unsigned kZero = 16;
constexpr unsigned kStatics = 17;

// In place of register b, when an instruction has a constant instead.
constexpr unsigned kConstant = 0xff;

// What the y of form `rq` exceeds its constant by.
constexpr int kQuickBias = 4;

// Which operands of a wide or routine instruction are register pairs.
constexpr unsigned kPairD = 1;
constexpr unsigned kPairA = 2;
constexpr unsigned kPairB = 4;

struct Opcode {
  Op op{};
  Form form{};
  Group group{};
  std::uint8_t pairs = 0;
};

constexpr unsigned kOpcodeCount = static_cast<unsigned>(std::end(spec::kVpOpInfo)[-1].value) + 1;

// The row of a generated table that has this name, or null.
template <class Row, std::size_t kRows>
constexpr const Row* find_named(const Row (&table)[kRows], std::string_view name) {
  for (const Row& row : table) {
    if (name == row.name) return &row;
  }
  return nullptr;
}

inline constexpr auto kOpcodes = [] {
  std::array<Opcode, kOpcodeCount> table{};
  for (const auto& info : spec::kVpOpInfo) {
    std::uint8_t pairs = 0;
    for (const char operand : std::string_view{info.pairs}) {
      pairs |= operand == 'd' ? kPairD : operand == 'a' ? kPairA : kPairB;
    }
    auto opcode = static_cast<unsigned>(info.value);
    for (std::string_view forms = info.forms; !forms.empty();) {
      const std::string_view form = forms.substr(0, forms.find(' '));
      table[opcode++] = {info.value, find_named(spec::kVpFormInfo, form)->value,
                         find_named(spec::kVpGroupInfo, info.group)->value, pairs};
      forms.remove_prefix(form.size() + (form.size() < forms.size() ? 1 : 0));
    }
  }
  return table;
}();

// A table with `pick(row)` for each opcode. Tiles keep only such tables.
template <class Pick>
consteval auto by_opcode(Pick pick) {
  std::array<decltype(pick(Opcode{})), kOpcodeCount> table{};
  for (unsigned i = 0; i < table.size(); ++i) table[i] = pick(kOpcodes[i]);
  return table;
}

consteval unsigned first_opcode(Group group) {
  unsigned opcode = 0;
  while (kOpcodes[opcode].group != group) ++opcode;
  return opcode;
}

// The wide instructions and then the routines end the table, with one opcode each.
constexpr unsigned kFirstWide = first_opcode(Group::kWide);
constexpr unsigned kFirstRoutine = first_opcode(Group::kRoutine);

// Whether control never passes to the next instruction, which is therefore a label.
constexpr bool ends_block(Op op) {
  return op == Op::kJmp || op == Op::kJmpReg || op == Op::kJmpImport || op == Op::kRet ||
         op == Op::kTrap;
}

// The tool that carries out a routine instruction: `cvt.i.f` has VP/CVTIF.
[[nodiscard]] const char* routine_name(Op op);

}  // namespace weft::vp
