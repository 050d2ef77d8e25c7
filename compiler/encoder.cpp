// Turns a Listing into the bytes of a tool node.
#include "compiler/encoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "translator/reader.hpp"

namespace weft::vp {
namespace {

void append_number(Bytes& bytes, std::uint32_t value) {
  if (value + kOneByteBias < kTwoByteLead) {
    bytes.push_back(value + kOneByteBias);
  } else if (const std::uint32_t biased = value + kTwoByteBias;
             biased < (kFiveByteLead - kTwoByteLead) * 256) {
    bytes.push_back(kTwoByteLead + biased / 256);
    bytes.push_back(biased % 256);
  } else {
    bytes.push_back(kFiveByteLead);
    append_little_endian(bytes, value, 4);
  }
}

void append_name(Bytes& bytes, const std::string& name) {
  bytes.insert(bytes.end(), name.begin(), name.end());
  bytes.push_back(0);
}

// The instruction with this opcode, if its form can hold the operands.
std::optional<Bytes> with_opcode(unsigned opcode, const Instruction& in) {
  const auto make = [&](bool suits, unsigned x, unsigned y) -> std::optional<Bytes> {
    if (!suits || x >= kRegisterCount || y >= kRegisterCount) return std::nullopt;
    return Bytes{static_cast<std::uint8_t>(opcode), static_cast<std::uint8_t>(x * 16 + y)};
  };
  const auto numbered = [](std::optional<Bytes> bytes, std::uint32_t number) {
    if (bytes) append_number(*bytes, number);
    return bytes;
  };
  const bool constant = in.b == kConstant;
  const auto wide = [&](bool suits, unsigned x) {
    return numbered(make(constant && suits, x, in.k % 16), static_cast<std::int32_t>(in.k) >> 4);
  };
  switch (kOpcodes[opcode].form) {
    case Form::kNone:
      return Bytes(1, opcode);
    case Form::kN:
      return numbered(Bytes(1, opcode), in.k);
    case Form::kR:
      return make(true, in.d, 0);
    case Form::kRr:
      return make(in.d == in.a, in.d, in.b);
    case Form::kRrr: {
      auto bytes = make(in.b < kRegisterCount, in.d, in.a);
      if (bytes) bytes->push_back(in.b);
      return bytes;
    }
    case Form::kRq:
      return make(constant && in.d == in.a, in.d, in.k + kQuickBias);
    case Form::kRw:
      return wide(in.d == in.a, in.d);
    case Form::kRrn:
      return numbered(make(constant, in.d, in.a), in.k);
    case Form::kM0:
      return make(in.k == 0, in.d, in.a);
    case Form::kM4:
      return make(in.k == 4, in.d, in.a);
    case Form::kM8:
      return make(in.k == 8, in.d, in.a);
    case Form::kSq:
      return make(constant && in.a == kSp && in.k % 4 == 0, in.d, in.k / 4);
    case Form::kGw:
      return wide(in.a == kStatics, in.d);
    case Form::kZw:
      return wide(in.d == kZero, in.a);
  }
  return std::nullopt;
}

Bytes shortest(Instruction in) {
  // The forms name a lone register as both d and a.
  const Opcode& row = row_of(in.op);
  if (row.group == Group::kBranch || row.group == Group::kBranchZero ||
      row.group == Group::kToRegister) {
    in.d = in.a;
  } else if (row.group == Group::kCopy || row.group == Group::kUnary ||
             row.group == Group::kAddress ||
             (row.group == Group::kRoutine && row.form == Form::kRr)) {
    in.a = in.d;
  }
  std::optional<Bytes> best;
  for (auto opcode = static_cast<unsigned>(in.op);
       opcode < kOpcodeCount && kOpcodes[opcode].op == in.op; ++opcode) {
    std::optional<Bytes> bytes = with_opcode(opcode, in);
    if (bytes && (!best || bytes->size() < best->size())) best = std::move(bytes);
  }
  if (!best)
    throw EncodingError{fmt::format("no form of {} suits its operands", describe(in.op)->name)};
  return *best;
}

class Encoder {
 public:
  explicit Encoder(const Listing& listing) : listing_{listing} {}

  Bytes node() {
    number_labels();
    for (const auto& [instruction, label] : placed_) append_instruction(instruction, label);
    Tool tool{};
    tool.stack_size = listing_.stack_size;
    tool.code_size = stream_.size();
    tool.label_count = placed_.back().label + 1;
    tool.statics_size = size_of(listing_.statics);

    std::vector<Datum> literals = listing_.literals;
    while (size_of(literals) % 4 != 0) literals.push_back({Lit::kByte, 0});
    std::vector<Datum> statics = listing_.statics;
    while (!statics.empty() && is_zero(statics.back())) statics.pop_back();
    tool.literal_size = append_data(literals);
    tool.template_size = append_data(statics);
    tool.import_count = imports_.size();
    tool.routine_count = routines_.size();
    return make_node(NodeType::kTool, spec::kVpLanguage, spec::kVpTemplate, body(tool));
  }

 private:
  struct Placed {
    Instruction instruction;
    std::uint32_t label;  // The latest one.
  };

  static bool is_zero(const Datum& datum) {
    return datum.kind == Lit::kSpace || (datum.kind < Lit::kSpace && datum.value == 0);
  }

  [[nodiscard]] std::unordered_set<std::uint32_t> used_labels() const {
    std::unordered_set<std::uint32_t> used;
    for (const Instruction& instruction : listing_.code) {
      if (refers_to_label(instruction.op)) used.insert(instruction.target);
    }
    for (const auto* data : {&listing_.literals, &listing_.statics}) {
      for (const Datum& datum : *data) {
        if (datum.kind == Lit::kLabel) used.insert(datum.value);
      }
    }
    return used;
  }

  // Keeps a `label` instruction only where a label is needed and not implied.
  void number_labels() {
    const auto used = used_labels();
    std::uint32_t label = 0;
    bool at_label = true;
    for (const Instruction& instruction : listing_.code) {
      if (instruction.op == Op::kLabel) {
        if (!used.contains(instruction.target)) continue;
        if (!at_label) placed_.push_back({instruction, label++});
        labels_[instruction.target] = label;
        at_label = true;
        continue;
      }
      placed_.push_back({instruction, label});
      at_label = ends_block(instruction.op);
      if (at_label) ++label;
    }
    if (placed_.empty() || !ends_block(placed_.back().instruction.op)) {
      throw EncodingError{describe(Status::kRunsOffEnd)->doc};
    }
  }

  [[nodiscard]] std::uint32_t label_number(std::uint32_t label) const {
    const auto found = labels_.find(label);
    if (found == labels_.end() || found->second > placed_.back().label) {
      throw EncodingError{"a label that is in use has no instruction after it"};
    }
    return found->second;
  }

  std::uint32_t import_number(std::uint32_t index) {
    const auto found = std::ranges::find(imports_, index);
    if (found != imports_.end()) return found - imports_.begin();
    imports_.push_back(index);
    return imports_.size() - 1;
  }

  void append_instruction(Instruction in, std::uint32_t label) {
    std::optional<std::uint32_t> last_number;
    if (refers_to_import(in.op)) {
      in.k = import_number(in.target);
    } else if (refers_to_label(in.op)) {
      if ((in.op == Op::kBeq || in.op == Op::kBne) && in.b == kConstant && in.k == 0) {
        in.op = in.op == Op::kBeq ? Op::kBz : Op::kBnz;
      }
      const std::uint32_t ahead = label_number(in.target) - label;
      if (row_of(in.op).group == Group::kBranch) {
        last_number = ahead;
      } else {
        in.k = ahead;
      }
    }
    if (row_of(in.op).group == Group::kRoutine) routines_.insert(in.op);
    const Bytes bytes = shortest(in);
    stream_.insert(stream_.end(), bytes.begin(), bytes.end());
    if (last_number) append_number(stream_, *last_number);
  }

  // Makes one LIT of each run of a kind, and returns the size of the data.
  std::uint32_t append_data(std::vector<Datum> data) {
    std::erase_if(data, [](const Datum& datum) { return datum.size() == 0; });
    for (auto first = data.begin(); first != data.end();) {
      const Lit kind = first->kind;
      const auto last =
          std::find_if(first, data.end(), [&](const Datum& datum) { return datum.kind != kind; });
      const std::uint32_t count = kind == Lit::kSpace ? size_of({first, last}) : last - first;
      stream_.push_back(static_cast<std::uint8_t>(Op::kLit));
      append_number(stream_, count * 16 + static_cast<unsigned>(kind));
      for (; first != last; ++first) append_datum(*first);
    }
    return size_of(data);
  }

  void append_datum(const Datum& datum) {
    switch (datum.kind) {
      case Lit::kSpace:
        break;
      case Lit::kLabel:
        return append_number(stream_, label_number(datum.value));
      case Lit::kImport:
        return append_number(stream_, import_number(datum.value));
      case Lit::kLiteral:
      case Lit::kStatic:
        return append_number(stream_, datum.value);
      default:
        append_little_endian(stream_, datum.value, datum.size());
    }
  }

  [[nodiscard]] Bytes body(const Tool& tool) const {
    Bytes body;
    append_name(body, listing_.name);
    for (const auto field : kToolFields) {
      if (tool.*field > spec::kVpCountLimit) {
        throw EncodingError{
            fmt::format("the tool's code, literals, statics and stack may each have "
                        "at most {} bytes",
                        spec::kVpCountLimit)};
      }
      append_number(body, tool.*field);
    }
    for (const std::uint32_t index : imports_) {
      body.push_back(static_cast<std::uint8_t>(listing_.imports.at(index).binding));
      append_name(body, listing_.imports[index].name);
    }
    for (const Op routine : routines_) body.push_back(static_cast<std::uint8_t>(routine));
    body.insert(body.end(), stream_.begin(), stream_.end());
    body.resize(body.size() + spec::kVpToolPadding);
    return body;
  }

  const Listing& listing_;
  std::vector<Placed> placed_;
  std::unordered_map<std::uint32_t, std::uint32_t> labels_;
  std::vector<std::uint32_t> imports_;  // The listing's indices, in order of first use.
  std::set<Op> routines_;
  Bytes stream_;
};

}  // namespace

Bytes encode_tool(const Listing& listing) { return Encoder{listing}.node(); }

std::uint32_t import_index(Listing& listing, const Import& import) {
  const auto found = std::ranges::find(listing.imports, import);
  if (found != listing.imports.end()) return found - listing.imports.begin();
  listing.imports.push_back(import);
  return listing.imports.size() - 1;
}

}  // namespace weft::vp
