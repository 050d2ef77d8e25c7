// Rewrites RV32 instructions as VP ones, nearly one for one. Relocations say which numbers are
// addresses. A label's number in the listing is its address in the program.
#include "compiler/lifter.hpp"

#include <elf.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>
#include <weft/spec/error.hpp>

#include "compiler/encoder.hpp"
#include "compiler/lift/program.hpp"
#include "compiler/rv32_decode.hpp"

namespace weft::vp {
namespace lifting {
namespace {

using rv32::kX0;
using rv32::Native;
using Kind = Native::Kind;

// r0 to r15: RV32E without gp and tp, and three more that the compiler may be given.
constexpr unsigned kSourceRegisters[] = {10, 11, 12, 13, 14, 15, 8, 9, 5, 6, 7, 16, 17, 28, 1, 2};

const std::map<unsigned, Op> kAluOps = {
    {rv32::kAdd, Op::kAdd},     {rv32::kSub, Op::kSub},   {rv32::kAnd, Op::kAnd},
    {rv32::kOr, Op::kOr},       {rv32::kXor, Op::kXor},   {rv32::kSll, Op::kShl},
    {rv32::kSrl, Op::kShr},     {rv32::kSra, Op::kAsr},   {rv32::kSlt, Op::kSlt},
    {rv32::kSltu, Op::kSltu},   {rv32::kMul, Op::kMul},   {rv32::kMulh, Op::kMulh},
    {rv32::kDiv, Op::kDiv},     {rv32::kDivu, Op::kDivu}, {rv32::kMulhsu, Op::kMulhsu},
    {rv32::kMulhu, Op::kMulhu}, {rv32::kRem, Op::kRem},   {rv32::kRemu, Op::kRemu}};
const std::map<unsigned, Op> kAccessOps = {{rv32::kLb, Op::kLoadB},  {rv32::kLbu, Op::kLoadUb},
                                           {rv32::kLh, Op::kLoadH},  {rv32::kLhu, Op::kLoadUh},
                                           {rv32::kLw, Op::kLoadW},  {rv32::kSb, Op::kStoreB},
                                           {rv32::kSh, Op::kStoreH}, {rv32::kSw, Op::kStoreW}};
// Each with the branch that has its operands exchanged.
const std::map<unsigned, std::pair<Op, Op>> kBranchOps = {
    {rv32::kBeq, {Op::kBeq, Op::kBeq}},    {rv32::kBne, {Op::kBne, Op::kBne}},
    {rv32::kBlt, {Op::kBlt, Op::kBgt}},    {rv32::kBge, {Op::kBge, Op::kBle}},
    {rv32::kBltu, {Op::kBltu, Op::kBgtu}}, {rv32::kBgeu, {Op::kBgeu, Op::kBleu}}};

class Lifter {
 public:
  Lifter(Program program, Listing& listing) : program_{std::move(program)}, listing_{listing} {}

  void run() {
    lift_data();
    const Section& code = program_.sections[Area::kCode];
    for (std::size_t offset = 0; offset + 2 <= code.bytes.size();) {
      const Native native = rv32::decode(std::span{code.bytes}.subspan(offset));
      here_ = code.address + offset;
      emit({.op = Op::kLabel, .target = here_});
      lift_instruction(native);
      offset += native.size;
    }
    start_at_entry();
    join_constants();
  }

 private:
  void emit(const Instruction& instruction) {
    if (refers_to_label(instruction.op)) targets_.insert(instruction.target);
    listing_.code.push_back(instruction);
  }

  [[noreturn]] void refuse(std::string_view what) const { program_.refuse(here_, what); }

  [[nodiscard]] unsigned reg(unsigned native) const {
    const auto* found = std::ranges::find(kSourceRegisters, native);
    if (found == std::end(kSourceRegisters))
      refuse(fmt::format("this use of register x{}", native));
    return found - kSourceRegisters;
  }

  [[nodiscard]] const Relocation* relocation_at(std::uint32_t address) const {
    const auto found = program_.relocations.find(address);
    return found == program_.relocations.end() ? nullptr : &found->second;
  }

  [[nodiscard]] Datum place_of(const Relocation& relocation) {
    if (relocation.area == Area::kNone) return {Lit::kWord, relocation.target};
    if (relocation.area == Area::kCode) {
      targets_.insert(relocation.target);
      return {Lit::kLabel, relocation.target};
    }
    const std::uint32_t offset = relocation.target - program_.sections[relocation.area].address;
    if (relocation.area == Area::kWritable) return {Lit::kStatic, offset + writable_offset_};
    return {shares_literals_ ? Lit::kLiteral : Lit::kStatic, offset};
  }

  void lift_data() {
    // Constants that point at statics differ from process to process.
    const Section& constants = program_.sections[Area::kReadOnly];
    shares_literals_ = std::ranges::none_of(program_.relocations, [&](const auto& entry) {
      return entry.first - constants.address < constants.bytes.size() &&
             entry.second.area == Area::kWritable;
    });
    if (!shares_literals_) writable_offset_ = (constants.bytes.size() + 3) / 4 * 4;
    lift_section(constants, shares_literals_ ? listing_.literals : listing_.statics);
    listing_.statics.resize(listing_.statics.size() + writable_offset_ - size_of(listing_.statics));
    lift_section(program_.sections[Area::kWritable], listing_.statics);
  }

  void lift_section(const Section& section, std::vector<Datum>& data) {
    constexpr std::uint32_t kLeastSpace = 6;  // Fewer zeros are cheaper as bytes.
    for (std::uint32_t offset = 0; offset < section.bytes.size(); offset += data.back().size()) {
      here_ = section.address + offset;
      if (const Relocation* relocation = relocation_at(here_)) {
        if (relocation->type != R_RISCV_32 || offset % 4 != 0)
          refuse("a relative or unaligned pointer in data");
        data.push_back(place_of(*relocation));
        continue;
      }
      std::uint32_t zeros = 0;
      while (offset + zeros < section.bytes.size() && section.bytes[offset + zeros] == 0 &&
             relocation_at(here_ + zeros) == nullptr) {
        ++zeros;
      }
      data.push_back(zeros >= kLeastSpace ? Datum{Lit::kSpace, zeros}
                                          : Datum{Lit::kByte, section.bytes[offset]});
    }
  }

  // The second instruction of an address's pair takes the whole address, so the first is dropped.
  void lift_instruction(const Native& in) {
    if (callee_ && in.kind != Kind::kJumpRegister) refuse("this use of the program counter");
    const Relocation* relocation = relocation_at(here_);
    switch (relocation == nullptr ? R_RISCV_NONE : relocation->type) {
      case R_RISCV_HI20:
      case R_RISCV_PCREL_HI20:
        return;
      case R_RISCV_CALL:
      case R_RISCV_CALL_PLT:
        callee_ = *relocation;
        return;
      case R_RISCV_PCREL_LO12_I:
      case R_RISCV_PCREL_LO12_S:
        relocation = relocation_at(relocation->target);
        if (relocation == nullptr) refuse("half an address");
        [[fallthrough]];
      case R_RISCV_LO12_I:
      case R_RISCV_LO12_S:
        return use_address(in, place_of(*relocation));
      case R_RISCV_TPREL_HI20:
        refuse("thread-local data");
      case R_RISCV_NONE:
      case R_RISCV_BRANCH:
      case R_RISCV_JAL:
      case R_RISCV_RVC_BRANCH:
      case R_RISCV_RVC_JUMP:
        return lift_plain(in);
      default:
        refuse(fmt::format("relocation type {}", relocation->type));
    }
  }

  void use_address(const Native& in, Datum place) {
    const bool accesses = in.kind == Kind::kAccess;
    const bool stores = accesses && in.function >= rv32::kStore;
    if (!accesses && (in.kind != Kind::kAluConstant || in.function != rv32::kAdd))
      refuse("this use of an address");
    const auto k = static_cast<std::uint32_t>(place.value);
    const unsigned d = stores && in.rd == kX0 ? kZero : reg(in.rd);
    if (place.kind == Lit::kStatic) {
      return emit({accesses ? kAccessOps.at(in.function) : Op::kAdd, d, kStatics, kConstant, k});
    }
    if (stores) refuse("a store to a constant, to code or to a fixed address");
    if (place.kind == Lit::kLabel) {
      emit({.op = Op::kLeaLabel, .d = d, .target = k});
    } else {
      emit({.op = place.kind == Lit::kLiteral ? Op::kLeaLiteral : Op::kCpy, .d = d, .k = k});
    }
    if (accesses) emit({kAccessOps.at(in.function), d, d});
  }

  void lift_plain(const Native& in) {
    switch (in.kind) {
      case Kind::kAlu:
      case Kind::kAluConstant:
        return lift_alu(in);
      case Kind::kLui:
        return emit({.op = Op::kCpy, .d = reg(in.rd), .k = in.immediate});
      case Kind::kAccess:
        if (in.rs1 == kX0) return emit({Op::kTrap});  // Through a null pointer.
        return emit({kAccessOps.at(in.function),
                     in.rd == kX0 && in.function >= rv32::kStore ? kZero : reg(in.rd), reg(in.rs1),
                     kConstant, in.immediate});
      case Kind::kBranch:
        return lift_branch(in);
      case Kind::kJump:
        return emit({.op = links(in) ? Op::kBl : Op::kJmp, .target = here_ + in.immediate});
      case Kind::kJumpRegister:
        return lift_jump_register(in);
      case Kind::kTrap:
        return emit({Op::kTrap});
      case Kind::kFence:
        return;
      case Kind::kAuipc:  // A call within one section has no relocation.
        callee_ = {R_RISCV_NONE, Area::kCode, here_ + in.immediate};
        return;
      case Kind::kOther:
        refuse("an instruction that is not plain RV32IMC");
    }
  }

  [[nodiscard]] bool links(const Native& in) const {
    if (in.rd > rv32::kRa) refuse("a call that links in another register than ra");
    return in.rd == rv32::kRa;
  }

  void lift_jump_register(const Native& in) {
    if (const std::optional<Relocation> callee = std::exchange(callee_, std::nullopt)) {
      if (callee->area != Area::kCode) return emit({Op::kTrap});  // A weak function that is absent.
      const std::uint32_t rest = callee->type == R_RISCV_NONE ? in.immediate : 0;
      return emit({.op = links(in) ? Op::kBl : Op::kJmp, .target = callee->target + rest});
    }
    if (in.immediate != 0) refuse("a jump to a register plus an offset");
    if (!links(in) && in.rs1 == rv32::kRa) return emit({Op::kRet});
    emit({.op = links(in) ? Op::kBlReg : Op::kJmpReg, .a = reg(in.rs1)});
  }

  void lift_branch(const Native& in) {
    const auto [op, mirrored] = kBranchOps.at(in.function);
    const std::uint32_t target = here_ + in.immediate;
    if (in.rs1 == in.rs2) {
      if (op == Op::kBeq || op == Op::kBge || op == Op::kBgeu)
        emit({.op = Op::kJmp, .target = target});
    } else if (in.rs1 == kX0) {
      emit({.op = mirrored, .a = reg(in.rs2), .target = target});
    } else {
      emit({.op = op,
            .a = reg(in.rs1),
            .b = in.rs2 == kX0 ? kConstant : reg(in.rs2),
            .target = target});
    }
  }

  void lift_alu(const Native& in) {
    if (in.rd == kX0) return;
    const Op op = kAluOps.at(in.function);
    const unsigned d = reg(in.rd);
    const unsigned b = in.rs2 == kX0 ? kConstant : reg(in.rs2);
    const std::uint32_t k = in.immediate;
    if (in.rs1 != kX0) {
      const bool copies = (op == Op::kAdd || op == Op::kSub) && b == kConstant && k == 0;
      const bool commutes =
          op == Op::kAdd || op == Op::kAnd || op == Op::kOr || op == Op::kXor || op == Op::kMul;
      if (copies) return emit({.op = Op::kCpy, .d = d, .b = reg(in.rs1)});
      return emit(commutes && b == d ? Instruction{op, d, d, reg(in.rs1)}
                                     : Instruction{op, d, reg(in.rs1), b, k});
    }
    if (op == Op::kAdd) return emit({.op = Op::kCpy, .d = d, .b = b, .k = k});
    if (b != kConstant && op == Op::kSub) return emit({.op = Op::kNeg, .d = d, .b = b});
    if (b != kConstant && (op == Op::kSlt || op == Op::kSltu)) {
      return emit({op == Op::kSlt ? Op::kSgt : Op::kSgtu, d, b});
    }
    // Nothing else takes zero first, which is rare enough to borrow a register for.
    const unsigned zero = b != d ? d : d == 0 ? 1 : 0;
    if (zero != d) emit({.op = Op::kPush, .d = zero});
    emit({.op = Op::kCpy, .d = zero});
    if (op != Op::kSub) emit({op, d, zero, b, k});
    if (zero != d) emit({.op = Op::kPop, .d = zero});
  }

  // Puts the entry's function first. The code before each seam may end in a call that never
  // returns.
  void start_at_entry() {
    auto& code = listing_.code;
    const auto seal = [&] {
      if (code.empty() || !ends_block(code.back().op)) emit({Op::kTrap});
    };
    seal();
    const auto entry = std::ranges::find_if(code, [&](const Instruction& in) {
      return in.op == Op::kLabel && in.target == program_.entry;
    });
    if (entry == code.end()) program_.refuse(program_.entry, "an entry that is outside the code");
    std::rotate(code.begin(), entry, code.end());
    seal();
  }

  // Makes one copy of a constant that was built in two steps.
  void join_constants() {
    std::vector<Instruction> code;
    for (const Instruction& in : listing_.code) {
      if (in.op == Op::kLabel && !targets_.contains(in.target)) continue;
      if (in.op == Op::kAdd && in.d == in.a && in.b == kConstant && !code.empty() &&
          code.back().op == Op::kCpy && code.back().d == in.d && code.back().b == kConstant) {
        code.back().k += in.k;
      } else {
        code.push_back(in);
      }
    }
    listing_.code = std::move(code);
  }

  Program program_;
  Listing& listing_;
  std::uint32_t here_ = 0;
  std::optional<Relocation> callee_;  // Between the two instructions of a call.
  std::set<std::uint32_t> targets_;
  bool shares_literals_ = true;
  std::uint32_t writable_offset_ = 0;  // Where the writable section starts among the statics.
};

}  // namespace
}  // namespace lifting

Bytes lift(std::string elf, const std::string& file_name, const std::string& tool_name,
           std::uint32_t stack_size) {
  Listing listing;
  listing.name = tool_name;
  listing.stack_size = stack_size;
  lifting::Lifter{lifting::read_program(std::move(elf), file_name), listing}.run();
  try {
    return encode_tool(listing);
  } catch (const EncodingError& error) {
    throw InputError{fmt::format("{}: {}", file_name, error.what())};
  }
}

}  // namespace weft::vp
