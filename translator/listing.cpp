// Decodes a verified tool.
#include "translator/listing.hpp"

#include <stdexcept>
#include <utility>

namespace weft::vp {
namespace {

class Decoder {
 public:
  explicit Decoder(const Tool& tool) : next_{tool.code()}, code_end_{next_ + tool.code_size} {}

  std::vector<Instruction> code() {
    std::vector<Instruction> code{{.op = Op::kLabel}};
    while (next_ < code_end_) {
      const Instruction decoded = instruction();
      if (decoded.op != Op::kLabel) code.push_back(decoded);
      if (decoded.op == Op::kLabel || (ends_block(decoded.op) && next_ < code_end_)) {
        code.push_back({.op = Op::kLabel, .target = ++label_});
      }
    }
    return code;
  }

  std::vector<Datum> data(std::uint32_t size) {
    std::vector<Datum> data;
    while (size != 0) {
      ++next_;
      const std::uint32_t header = number();
      const auto kind = static_cast<Lit>(header % 16);
      const std::uint32_t count = header / 16;
      for (std::uint32_t i = 0; i < (kind == Lit::kSpace ? 1 : count); ++i) {
        Datum datum{kind, count};
        if (kind != Lit::kSpace) datum.value = kind < Lit::kSpace ? fixed(datum.size()) : number();
        size -= datum.size();
        data.push_back(datum);
      }
    }
    return data;
  }

 private:
  std::uint64_t fixed(unsigned bytes) {
    std::uint64_t value = 0;
    for (unsigned i = 0; i < bytes; ++i) value |= std::uint64_t{*next_++} << 8 * i;
    return value;
  }

  std::uint32_t number() {
    const std::uint32_t lead = *next_++;
    if (lead == 0xff) return fixed(4);
    return lead < 0xe0 ? lead - 64 : (lead - 0xe8) * 256 + *next_++;
  }

  Instruction operands(Form form) {
    if (form == Form::kNone) return {};
    if (form == Form::kN) return {.k = number()};
    const unsigned x = *next_ / 16;
    const unsigned y = *next_++ % 16;
    switch (form) {
      case Form::kRr:
        return {.d = x, .a = x, .b = y};
      case Form::kRrr:
        return {.d = x, .a = y, .b = *next_++};
      case Form::kRq:
        return {.d = x, .a = x, .k = y - 4};
      case Form::kRw:
        return {.d = x, .a = x, .k = 16 * number() + y};
      case Form::kRrn:
        return {.d = x, .a = y, .k = number()};
      case Form::kM0:
        return {.d = x, .a = y};
      case Form::kM4:
        return {.d = x, .a = y, .k = 4};
      case Form::kM8:
        return {.d = x, .a = y, .k = 8};
      case Form::kSq:
        return {.d = x, .a = kSp, .k = 4 * y};
      case Form::kGw:
        return {.d = x, .a = kStatics, .k = 16 * number() + y};
      case Form::kZw:
        return {.d = kZero, .a = x, .k = 16 * number() + y};
      default:
        return {.d = x, .a = x};
    }
  }

  Instruction instruction() {
    const Opcode& row = kOpcodes[*next_++];
    Instruction decoded = operands(row.form);
    decoded.op = row.op;
    if (row.group == Group::kBranch) {
      decoded.target = label_ + number();
    } else if (row.group == Group::kBranchZero) {
      decoded.op = row.op == Op::kBz ? Op::kBeq : Op::kBne;
      decoded.target = label_ + std::exchange(decoded.k, 0);
    } else if (refers_to_label(row.op)) {
      decoded.target = label_ + std::exchange(decoded.k, 0);
    } else if (refers_to_import(row.op)) {
      decoded.target = std::exchange(decoded.k, 0);
    }
    return decoded;
  }

  const std::uint8_t* next_;
  const std::uint8_t* code_end_;
  std::uint32_t label_ = 0;
};

}  // namespace

Listing decode_tool(const Node& node) {
  Tool tool{};
  if (open_tool(node, tool) != Status::kOk) throw std::logic_error{"the tool was not verified"};
  Listing listing;
  listing.name = tool.name;
  listing.stack_size = tool.stack_size;
  for (const std::uint8_t* at = tool.imports; at != tool.routines;) {
    listing.imports.push_back({reinterpret_cast<const char*>(at + 1), Binding{*at}});
    at += listing.imports.back().name.size() + 2;
  }
  Decoder decoder{tool};
  listing.code = decoder.code();
  listing.literals = decoder.data(tool.literal_size);
  listing.statics = decoder.data(tool.template_size);
  if (tool.statics_size > tool.template_size) {
    listing.statics.push_back({Lit::kSpace, tool.statics_size - tool.template_size});
  }
  return listing;
}

}  // namespace weft::vp
