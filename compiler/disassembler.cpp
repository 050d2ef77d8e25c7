// Prints nodes as VPASM. A node that the assembler would encode differently is printed as bytes.
#include "compiler/disassembler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <utility>
#include <weft/spec/error.hpp>

#include "compiler/assembler.hpp"
#include "translator/listing.hpp"

namespace weft::vp {
namespace {

std::string upper_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  return text;
}

std::string number(std::uint32_t value) {
  const auto as_signed = static_cast<std::int32_t>(value);
  return as_signed > -0x10000 && as_signed < 0x10000 ? fmt::to_string(as_signed)
                                                     : fmt::format("{:#x}", value);
}

std::string offset_text(std::uint32_t offset) {
  return offset == 0 ? "" : fmt::format("{:+}", static_cast<std::int32_t>(offset));
}

std::string reg(unsigned index) {
  return index == kSp ? "sp" : index == kLr ? "lr" : fmt::format("r{}", index);
}

// The operands of `byte`, with runs of text in quotes.
std::string byte_list(const std::string& bytes) {
  const auto is_text = [](unsigned char byte) {
    return byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\';
  };
  std::vector<std::string> parts;
  for (auto at = bytes.begin(); at != bytes.end();) {
    const auto text_end = std::find_if_not(at, bytes.end(), is_text);
    if (text_end - at >= 4) {
      parts.push_back(fmt::format("'{}'", std::string{std::exchange(at, text_end), text_end}));
    } else {
      parts.push_back(fmt::to_string(static_cast<unsigned>(static_cast<std::uint8_t>(*at++))));
    }
  }
  return fmt::to_string(fmt::join(parts, ","));
}

std::string byte_lines(const std::string& bytes) {
  constexpr std::size_t kPerLine = 24;
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += kPerLine) {
    text += fmt::format("  byte {}\n", byte_list(bytes.substr(at, kPerLine)));
  }
  return text;
}

// The same for a whole node, in which long runs of zeros are common.
std::string raw_body(std::string_view bytes) {
  const std::string zeros(64, '\0');
  std::string text;
  while (!bytes.empty()) {
    const std::size_t gap = std::min(bytes.find(zeros), bytes.size());
    const std::size_t end = std::min(bytes.find_first_not_of('\0', gap), bytes.size());
    text += byte_lines(std::string{bytes.substr(0, gap)});
    if (end != gap) text += fmt::format("  space {}\n", end - gap);
    bytes.remove_prefix(end);
  }
  return text;
}

// The literals or the statics, and the labels that they turn out to need.
class Section {
 public:
  Section(std::string_view prefix, const std::vector<Datum>& data) : prefix_{prefix}, data_{data} {
    std::uint32_t offset = 0;
    starts_.insert(offset);
    for (const Datum& datum : data) starts_.insert(offset += datum.size());
  }

  std::string refer(std::uint32_t offset) {
    const std::uint32_t start =
        static_cast<std::int32_t>(offset) < 0 ? 0 : *std::prev(starts_.upper_bound(offset));
    used_.insert(start);
    return fmt::format("{}{}{}", prefix_, start, offset_text(offset - start));
  }

  // `line` prints any datum but a byte.
  template <class Line>
  [[nodiscard]] std::string text(Line line) const {
    std::string text;
    std::string bytes;
    std::uint32_t offset = 0;
    const auto label = [&] {
      if (!used_.contains(offset)) return;
      text += fmt::format("{}{}{}:\n", byte_lines(std::exchange(bytes, {})), prefix_, offset);
    };
    for (const Datum& datum : data_) {
      label();
      if (datum.kind == Lit::kByte) {
        bytes += static_cast<char>(datum.value);
      } else {
        text += fmt::format("{}  {}\n", byte_lines(std::exchange(bytes, {})), line(datum));
      }
      offset += datum.size();
    }
    label();
    return text + byte_lines(bytes);
  }

 private:
  std::string_view prefix_;
  const std::vector<Datum>& data_;
  std::set<std::uint32_t> starts_;
  std::set<std::uint32_t> used_;
};

class ToolPrinter {
 public:
  explicit ToolPrinter(const Listing& listing)
      : listing_{listing}, literals_{"lit", listing.literals}, statics_{"var", listing.statics} {}

  // Each printing learns which labels are used, so the second one has them all.
  std::string text() {
    print();
    return print();
  }

 private:
  std::string print() {
    std::string text = fmt::format("  tool '{}'", listing_.name);
    text += listing_.stack_size == 0 ? "\n" : fmt::format(",{}\n", listing_.stack_size);
    for (const Instruction& in : listing_.code) {
      if (in.op != Op::kLabel) {
        text += fmt::format("  {}\n", instruction(in));
      } else if (used_labels_.contains(in.target)) {
        text += label(in.target) + ":\n";
      }
    }
    const auto line = [&](const Datum& item) { return datum(item); };
    text += literals_.text(line);
    if (const std::string statics = statics_.text(line); !statics.empty())
      text += "  statics\n" + statics;
    return text + "  toolend\n";
  }

  std::string label(std::uint32_t index) {
    used_labels_.insert(index);
    return fmt::format("L{}", index);
  }

  [[nodiscard]] std::string import(std::uint32_t index) const {
    const Import& import = listing_.imports[index];
    if (import.binding == Binding::kNonvirtual) return import.name;
    return import.name + ',' + upper_case(describe(import.binding)->name);
  }

  std::string datum(const Datum& item) {
    switch (item.kind) {
      case Lit::kSpace:
        return fmt::format("space {}", item.value);
      case Lit::kLabel:
        return "address " + label(item.value);
      case Lit::kLiteral:
        return "address " + literals_.refer(item.value);
      case Lit::kStatic:
        return "address " + statics_.refer(item.value);
      case Lit::kImport:
        return "qaddress " + import(item.value);
      default:
        return fmt::format("{} {:#x}", describe(item.kind)->name, item.value);
    }
  }

  std::string memory(const Instruction& in) {
    return fmt::format("[{}]",
                       in.a == kStatics ? statics_.refer(in.k) : reg(in.a) + offset_text(in.k));
  }

  std::string branch(const Instruction& in, std::string_view name, const std::string& b) {
    static const std::map<std::string_view, std::string_view> kSigns = {
        {"eq", "="}, {"ne", "<>"}, {"lt", "<"}, {"ge", ">="}, {"gt", ">"}, {"le", "<="}};
    return fmt::format("jmpif{} {}{}{},{}", name.ends_with('u') ? ".u" : "", reg(in.a),
                       kSigns.at(name.substr(1, 2)), b, label(in.target));
  }

  std::string instruction(const Instruction& in) {
    const std::string name = describe(in.op)->name;
    const std::string stem = name.substr(0, name.find('.'));
    const std::string width = name.ends_with(".w") ? "" : name.substr(stem.size());
    const std::string d = in.d == kZero ? "0" : reg(in.d);
    const std::string b = in.b == kConstant ? number(in.k) : reg(in.b);
    const Opcode& row = row_of(in.op);
    switch (row.group) {
      case Group::kLoad:
        return fmt::format("cpy{} {},{}", width, memory(in), d);
      case Group::kStore:
        return fmt::format("cpy{} {},{}", width, d, memory(in));
      case Group::kStack:
        return fmt::format("{} {}", name, d);
      case Group::kBranch:
        return branch(in, name, b);
      case Group::kToLabel:
        return fmt::format("{} {}", name, label(in.target));
      case Group::kToRegister:
        return in.op == Op::kRet ? name : fmt::format("{} {}", stem, reg(in.a));
      case Group::kToImport:
        return fmt::format("q{} {}", stem, import(in.target));
      case Group::kSystem:
        return in.op == Op::kTao ? "tao " + b : name;
      case Group::kAddress:
        if (in.op == Op::kLeaImport) return fmt::format("qlea {},{}", import(in.target), d);
        return fmt::format("lea {},{}",
                           in.op == Op::kLeaLabel ? label(in.target) : literals_.refer(in.k), d);
      default:
        if (in.a == kStatics) return fmt::format("lea {},{}", statics_.refer(in.k), d);
        if (in.a == in.d) return fmt::format("{} {},{}", name, b, d);
        return fmt::format("{} {},{},{}", name, reg(in.a), b, d);
    }
  }

  const Listing& listing_;
  Section literals_;
  Section statics_;
  std::set<std::uint32_t> used_labels_;
};

std::string control_body(const Node& node, const std::string& name) {
  const auto* words = reinterpret_cast<const std::uint32_t*>(node.body());
  const auto* component = reinterpret_cast<const Component*>(node.body() + sizeof(Control));
  std::string text =
      fmt::format("  control {}\n", fmt::join(words, words + sizeof(Control) / 4, ","));
  std::set<std::uint32_t> names;
  const auto refer = [&](std::uint32_t offset) {
    names.insert(offset);
    return fmt::format("name{}-{}", offset, name);
  };
  for (; component->tool != 0; ++component) {
    text += "  component " + refer(component->tool);
    text += component->cleanup == 0 ? "\n" : fmt::format(",{}\n", refer(component->cleanup));
  }
  text += "  compend\n";
  for (const std::uint32_t offset : names) {
    text += fmt::format("  tstring name{},'{}'\n", offset,
                        reinterpret_cast<const char*>(node.bytes() + offset));
  }
  return text;
}

std::string node_text(const Node& node, const std::string& name, const std::string& body) {
  const auto* type = describe(static_cast<NodeType>(node.type));
  return fmt::format("node {0},{1},{2},{3}\n{4}nodeend {0}\n\n", name,
                     type != nullptr ? upper_case(type->name) + "TP" : number(node.type),
                     node.language == spec::kVpLanguage ? "VP" : number(node.language),
                     node.form == spec::kVpTemplate ? "TEMPLATE" : number(node.form), body);
}

bool assembles_to(const std::string& text, const Node& node) {
  try {
    const Bytes file = assemble(text, "listing", {});
    return std::ranges::equal(std::span{file}.subspan(sizeof(FileHeader)),
                              std::span{node.bytes(), node.size});
  } catch (const InputError&) {
    return false;
  }
}

std::string commented(const std::string& text) {
  std::string comment;
  for (const char letter : text) {
    if (comment.empty() || comment.back() == '\n') comment += "; ";
    comment += letter;
  }
  return comment;
}

}  // namespace

std::string disassemble(const Bytes& file) {
  std::string text;
  std::set<std::string> tools;
  unsigned count = 0;
  for (const Node* node : nodes_of(file)) {
    const std::string name = fmt::format("node{}", count++);
    std::string body;
    bool repeats_name = false;
    if (holds_vpcode(*node)) {
      const Listing listing = decode_tool(*node);
      repeats_name = !tools.insert(listing.name).second;
      body = ToolPrinter{listing}.text();
    } else if (node->is(NodeType::kControl)) {
      body = control_body(*node, name);
    }
    if (repeats_name || !assembles_to(node_text(*node, name, body), *node)) {
      body = commented(body) +
             raw_body({reinterpret_cast<const char*>(node->body()), node->size - sizeof(Node)});
    }
    text += node_text(*node, name, body);
  }
  return text + "end\n";
}

}  // namespace weft::vp
