// Links tools into one list of instructions, and steps through it.
#include "translator/interpreter.hpp"

#include <utility>

#include "translator/arithmetic.hpp"

namespace weft::vp {
namespace {

bool is_call(Op op) { return op == Op::kCall || op == Op::kCallReg || op == Op::kCallImport; }
bool is_link(Op op) { return op == Op::kBl || op == Op::kBlReg || op == Op::kBlImport; }

unsigned access_size(Op op) {
  if (op == Op::kLoadW || op == Op::kStoreW) return 4;
  return op == Op::kLoadH || op == Op::kLoadUh || op == Op::kStoreH ? 2 : 1;
}

}  // namespace

Interpreter::Interpreter(const Node& tool, Environment environment)
    : environment_{std::move(environment)}, code_{{.op = Op::kLabel}} {  // Where `call` returns to.
  regions_[kStackRegion].resize(environment_.stack_size);
  entry_ = load(tool, true);
}

std::uint32_t Interpreter::import(const std::string& name) {
  if (entries_.contains(name)) return entries_[name];
  const Node* node = environment_.find_tool ? environment_.find_tool(name) : nullptr;
  if (node == nullptr) throw Fault{"there is no tool named " + name};
  entries_[name] = start_of(kCodeRegion) + code_.size();  // Before loading, since imports may loop.
  return load(*node, false);
}

std::uint32_t Interpreter::load(const Node& node, bool is_first) {
  const Listing listing = decode_tool(node);
  if (!is_first && !listing.statics.empty())
    throw Fault{listing.name + " has statics, so cannot be imported"};
  const std::size_t first = code_.size();
  const std::uint32_t entry = start_of(kCodeRegion) + first;
  std::vector<std::uint32_t> labels;
  for (const Instruction& instruction : listing.code) {
    if (instruction.op == Op::kLabel) labels.push_back(start_of(kCodeRegion) + code_.size());
    if (is_call(instruction.op)) code_.push_back({.op = Op::kPush, .d = kLr});
    code_.push_back(instruction);
    // A return address is as good as a label to jump to.
    if (is_call(instruction.op) || is_link(instruction.op)) code_.push_back({.op = Op::kLabel});
    if (is_call(instruction.op)) code_.push_back({.op = Op::kPop, .d = kLr});
  }
  const std::size_t last = code_.size();
  const std::uint32_t literals = start_of(kLiteralRegion) + regions_[kLiteralRegion].size();
  regions_[kLiteralRegion].resize(regions_[kLiteralRegion].size() + size_of(listing.literals));
  if (is_first) regions_[kStaticRegion].resize(size_of(listing.statics));

  std::vector<std::uint32_t> imports;
  imports.reserve(listing.imports.size());
  for (const Import& wanted : listing.imports) imports.push_back(import(wanted.name));
  for (Instruction& instruction : std::span{code_}.subspan(first, last - first)) {
    if (refers_to_label(instruction.op)) instruction.target = labels[instruction.target];
    if (refers_to_import(instruction.op)) instruction.target = imports[instruction.target];
    if (instruction.op == Op::kLeaLiteral) instruction.target = literals + instruction.k;
  }

  const auto fill = [&](std::uint32_t address, const std::vector<Datum>& data) {
    for (const Datum& datum : data) {
      std::uint64_t value = datum.kind == Lit::kSpace ? 0 : datum.value;
      if (datum.kind == Lit::kLabel) value = labels[value];
      if (datum.kind == Lit::kImport) value = imports[value];
      if (datum.kind == Lit::kLiteral) value += literals;
      if (datum.kind == Lit::kStatic) value += start_of(kStaticRegion);
      for (std::uint8_t& byte : memory(address, datum.size()))
        byte = std::exchange(value, value >> 8U);
      address += datum.size();
    }
  };
  fill(literals, listing.literals);
  fill(start_of(kStaticRegion), listing.statics);
  return entry;
}

void Interpreter::call(std::uint64_t max_steps) {
  registers[kSp] = start_of(kStackRegion) + environment_.stack_size;
  registers[kLr] = start_of(kCodeRegion);
  jump(entry_);
  while (next_ != 0) {
    const Instruction& instruction = code_[next_++];
    if (instruction.op == Op::kLabel) continue;
    if (max_steps-- == 0) throw Fault{"too many steps"};
    ++steps_;
    step(instruction);
  }
}

std::span<std::uint8_t> Interpreter::memory(std::uint32_t address, std::uint32_t size) {
  const unsigned region = address >> kRegionShift;
  const std::size_t offset = address % (1U << kRegionShift);
  if (region >= regions_.size() || offset + size > regions_[region].size()) {
    throw Fault{"an address is out of range"};
  }
  return std::span{regions_[region]}.subspan(offset, size);
}

std::uint64_t Interpreter::get(unsigned index, bool pair) const {
  if (index >= kRegisterCount) return index == kStatics ? start_of(kStaticRegion) : 0;
  return registers[index] | (pair ? std::uint64_t{registers[index + 1]} << 32U : 0);
}

void Interpreter::set(unsigned index, std::uint64_t value, bool pair) {
  registers[index] = value;
  if (pair) registers[index + 1] = value >> 32U;
  if (registers[kSp] < start_of(kStackRegion)) throw Fault{"the stack has overflowed"};
}

void Interpreter::jump(std::uint32_t address) {
  next_ = address - start_of(kCodeRegion);
  if (next_ >= code_.size() || code_[next_].op != Op::kLabel) {
    throw Fault{"a jump goes to neither a label nor a return address"};
  }
}

void Interpreter::transfer(const Instruction& in) {
  const bool indirect = row_of(in.op).group == Group::kToRegister;
  const std::uint32_t address = indirect ? get(in.op == Op::kRet ? kLr : in.a) : in.target;
  if (!ends_block(in.op)) registers[kLr] = start_of(kCodeRegion) + next_;
  jump(address);
}

void Interpreter::access(const Instruction& in) {
  const std::uint32_t address = get(in.a) + in.k;
  const unsigned size = access_size(in.op);
  if (address % size != 0) throw Fault{"an address is misaligned"};
  const std::span<std::uint8_t> bytes = memory(address, size);
  if (row_of(in.op).group == Group::kStore) {
    if (address >> kRegionShift == kLiteralRegion) throw Fault{"a store goes to a literal"};
    for (unsigned i = 0; i < size; ++i) bytes[i] = get(in.d) >> 8 * i;
    return;
  }
  std::uint32_t value = 0;
  for (unsigned i = 0; i < size; ++i) value |= std::uint32_t{bytes[i]} << 8 * i;
  const Op extension = in.op == Op::kLoadB ? Op::kSxb : in.op == Op::kLoadH ? Op::kSxh : Op::kCpy;
  set(in.d, evaluate(extension, 0, value));
}

void Interpreter::step(const Instruction& in) {
  const Opcode& row = row_of(in.op);
  const auto result = [&] {
    return evaluate(in.op, get(in.a, (row.pairs & kPairA) != 0),
                    in.b == kConstant ? in.k : get(in.b, (row.pairs & kPairB) != 0));
  };
  switch (row.group) {
    case Group::kLoad:
    case Group::kStore:
      return access(in);
    case Group::kStack:
      if (in.op == Op::kPush) set(kSp, get(kSp) - 4);
      access({in.op == Op::kPush ? Op::kStoreW : Op::kLoadW, in.d, kSp});
      if (in.op == Op::kPop) set(kSp, get(kSp) + 4);
      return;
    case Group::kBranch:
      if (result() != 0) jump(in.target);
      return;
    case Group::kToLabel:
    case Group::kToRegister:
    case Group::kToImport:
      return transfer(in);
    case Group::kAddress:
      return set(in.d, in.target);
    case Group::kSystem:
      if (in.op == Op::kTrap) throw Fault{"trap"};
      if (!environment_.kernel_call) throw Fault{"there is no kernel to call"};
      return environment_.kernel_call(*this, in.k);
    default:
      return set(in.d, result(), (row.pairs & kPairD) != 0);
  }
}

}  // namespace weft::vp
