// The assembler's two passes over nodes, tools, labels and data. The first finds where every label
// is, and the second makes the bytes.
#include "compiler/assembler.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "compiler/encoder.hpp"
#include "compiler/vpasm/code.hpp"
#include "compiler/vpasm/preprocessor.hpp"

namespace weft::vp {
namespace vpasm {
namespace {

constexpr std::size_t kMaxFileBytes = 64 << 20;
constexpr std::size_t kControlWords = sizeof(Control) / 4;

class Pass {
 public:
  explicit Pass(Symbols& symbols) : symbols_{symbols} {
    symbols_.begin_pass();
    const auto predefine = [&](std::string name, unsigned value) {
      symbols_.define_constant({Token::Kind::kName, std::move(name), {}},
                               {Value::Kind::kNumber, value});
    };
    for (const auto& type : spec::kVpNodeTypeInfo) {
      predefine(fmt::format("{}tp", type.name), static_cast<unsigned>(type.value));
    }
    predefine("vp", spec::kVpLanguage);
    predefine("template", spec::kVpTemplate);
  }

  Bytes run(Preprocessor& source) {
    const Location end = source.run({[&](const Token& name) { label(name); },
                                     [&](Cursor& cursor) { statement(cursor); }, is_keyword});
    if (node_) {
      fail(node_->where, node_->code ? "this tool has no 'toolend'" : "this node has no 'nodeend'");
    }
    if (nodes_.empty()) fail(end, "there is no node or tool to assemble");
    return make_file(nodes_);
  }

 private:
  // The node being assembled. Unless it is a tool, its body is the listing's literals.
  struct OpenNode {
    Location where;
    std::string name;  // Empty around a tool that has no `node` line.
    NodeType type = NodeType::kTool;
    std::uint8_t language = spec::kVpLanguage;
    std::uint8_t form = spec::kVpTemplate;
    Listing listing{};
    std::optional<Code> code{};   // From `tool` to `toolend`.
    std::optional<Bytes> tool{};  // After that.
    bool in_statics = false;
    std::uint32_t sizes[2] = {};  // Of the literals and the statics.
    std::uint32_t label_count = 0;
    std::vector<Token> waiting_labels{};  // What follows decides whether they are code or data.
  };
  using Directive = void (Pass::*)(Cursor&);

  static const std::map<std::string, Directive>& directives() {
    static const std::map<std::string, Directive> kDirectives = {
        {"node", &Pass::begin_node}, {"nodeend", &Pass::end_node},
        {"tool", &Pass::begin_tool}, {"toolend", &Pass::end_tool},
        {"control", &Pass::control}, {"component", &Pass::component},
        {"compend", &Pass::compend}, {"tstring", &Pass::tool_string},
        {"string", &Pass::string},   {"byte", &Pass::integers},
        {"half", &Pass::integers},   {"word", &Pass::integers},
        {"long", &Pass::integers},   {"float", &Pass::reals},
        {"double", &Pass::reals},    {"address", &Pass::address},
        {"qaddress", &Pass::import}, {"space", &Pass::space},
        {"align", &Pass::align},     {"statics", &Pass::section},
        {"literals", &Pass::section}};
    return kDirectives;
  }

  static bool is_keyword(const Token& name) {
    return directives().contains(name.text) || Code::is_mnemonic(name);
  }

  void statement(Cursor& cursor) {
    const Token& word = cursor.expect(Token::Kind::kName, "an instruction or a directive");
    word_ = &word;
    if (cursor.accept("equ") || cursor.accept("=")) {
      return symbols_.define_constant(word, cursor);
    }
    if (const auto found = directives().find(word.text); found != directives().end()) {
      return (this->*found->second)(cursor);
    }
    if (!Code::is_mnemonic(word)) {
      fail(word.where,
           fmt::format("{} is not an instruction, a directive or a macro", word.quoted()));
    }
    Code& code = *open_tool().code;
    for (const Token& name : std::exchange(node_->waiting_labels, {})) {
      symbols_.define_label(name, {Value::Kind::kLabel, node_->label_count});
      code.place(node_->label_count++);
    }
    // Instructions refer to labels by number, so the first pass needs nothing more of them.
    if (symbols_.is_final_pass()) return code.assemble(word, cursor);
    while (!cursor.at_end()) cursor.take();
  }

  OpenNode& open_node() {
    if (!node_ || node_->tool) {
      fail(word_->where, fmt::format("{} is outside any node or tool", word_->quoted()));
    }
    return *node_;
  }

  OpenNode& open_tool() {
    if (!node_ || !node_->code)
      fail(word_->where, fmt::format("{} is outside any tool", word_->quoted()));
    return *node_;
  }

  void label(const Token& name) {
    word_ = &name;
    open_node().waiting_labels.push_back(name);
  }

  // Nodes and tools.

  void start_node(OpenNode node) {
    if (node_) {
      fail(word_->where, fmt::format("the {} at {} is still open", node_->code ? "tool" : "node",
                                     node_->where.text()));
    }
    node_.emplace(std::move(node));
    symbols_.begin_node();
  }

  void begin_node(Cursor& cursor) {
    const Token& name = cursor.expect(Token::Kind::kName, "the node's name");
    const auto field = [&](std::int64_t most) {
      cursor.expect(",");
      return symbols_.known_number(cursor, 0, most);
    };
    start_node({word_->where, name.text, static_cast<NodeType>(field(0xffff)),
                static_cast<std::uint8_t>(field(0xff)), static_cast<std::uint8_t>(field(0xff))});
    symbols_.define_label(name, {});
  }

  void check_closing_name(Cursor& cursor) const {
    if (cursor.at_end()) return;
    const Token& name = cursor.expect(Token::Kind::kName, "the node's name");
    if (!node_->name.empty() && name.text != node_->name) {
      fail(name.where, fmt::format("the open node is '{}', not {}", node_->name, name.quoted()));
    }
  }

  void end_node(Cursor& cursor) {
    if (!node_) fail(word_->where, "'nodeend' has no 'node'");
    if (node_->code) fail(word_->where, "expected 'toolend' first");
    check_closing_name(cursor);
    finish_node();
  }

  void finish_node() {
    pad_to(1);
    nodes_.push_back(node_->tool ? *node_->tool : data_node());
    file_size_ += nodes_.back().size();
    if (file_size_ > kMaxFileBytes) {
      fail(word_->where, fmt::format("the file would exceed {} bytes", kMaxFileBytes));
    }
    node_.reset();
    symbols_.end_node();
  }

  [[nodiscard]] Bytes data_node() const {
    Bytes body;
    for (const Datum& datum : node_->listing.literals) {
      if (datum.kind == Lit::kSpace) {
        body.resize(body.size() + datum.value);
      } else {
        append_little_endian(body, datum.value, datum.size());
      }
    }
    Bytes node = make_node(node_->type, node_->language, node_->form, body);
    if (symbols_.is_final_pass()) verify_file(make_file({&node, 1}), node_->where.text());
    return node;
  }

  void begin_tool(Cursor& cursor) {
    if (!node_ || node_->code) start_node({word_->where, ""});
    if (node_->type != NodeType::kTool || node_->language != spec::kVpLanguage ||
        node_->form != spec::kVpTemplate || node_->tool || node_->sizes[0] != 0) {
      fail(word_->where, "a tool is alone in a node that is TOOLTP,VP,TEMPLATE");
    }
    node_->listing.name = cursor.expect_tool_name();
    if (!tool_names_.insert(node_->listing.name).second) {
      fail(word_->where, fmt::format("there is already a tool named {}", node_->listing.name));
    }
    if (cursor.accept(",")) node_->listing.stack_size = symbols_.number(cursor, 32);
    node_->code.emplace(node_->listing, symbols_);
  }

  void end_tool(Cursor& cursor) {
    OpenNode& node = open_tool();
    check_closing_name(cursor);
    pad_to(1);
    node.code->finish();
    node.code.reset();
    try {
      node.tool = symbols_.is_final_pass() ? encode_tool(node.listing) : Bytes{};
    } catch (const EncodingError& error) {
      fail(word_->where, error.what());
    }
    if (node.name.empty()) finish_node();
  }

  // Control objects.

  void words(Cursor& cursor, std::size_t count) {
    if (open_node().type != NodeType::kControl) {
      fail(word_->where, fmt::format("{} belongs in a CONTROLTP node", word_->quoted()));
    }
    pad_to(4);
    for (std::size_t i = 0; i < count; ++i) {
      const bool given = i == 0 ? !cursor.at_end() : cursor.accept(",");
      add({Lit::kWord, given ? symbols_.number(cursor, 32) : 0});
    }
  }

  void control(Cursor& cursor) { words(cursor, kControlWords); }
  void component(Cursor& cursor) { words(cursor, sizeof(Component) / 4); }
  void compend(Cursor& cursor) {
    cursor.expect_end();
    words(cursor, 1);
  }

  void tool_string(Cursor& cursor) {
    label_operand(cursor);
    add_text(cursor.expect_tool_name() + '\0');
  }

  // Data.

  [[nodiscard]] std::uint32_t offset() const {
    return node_->sizes[node_->in_statics ? 1 : 0] + (node_->code ? 0 : sizeof(Node));
  }

  void add(Datum datum) {
    std::uint32_t& size = node_->sizes[node_->in_statics ? 1 : 0];
    size += datum.size();
    if (size > spec::kVpCountLimit) {
      fail(word_->where, fmt::format("the data exceeds {} bytes", spec::kVpCountLimit));
    }
    (node_->in_statics ? node_->listing.statics : node_->listing.literals).push_back(datum);
  }

  void add_text(std::string_view text) {
    for (const std::uint8_t byte : text) add({Lit::kByte, byte});
  }

  // Aligns the data, and gives the waiting labels that place.
  void pad_to(std::uint32_t alignment) {
    while (offset() % alignment != 0) add({Lit::kByte, 0});
    const Value::Kind kind = !node_->code        ? Value::Kind::kNumber
                             : node_->in_statics ? Value::Kind::kStatic
                                                 : Value::Kind::kLiteral;
    for (const Token& name : std::exchange(node_->waiting_labels, {})) {
      symbols_.define_label(name, {kind, offset()});
    }
  }

  void begin_data(std::uint32_t alignment) {
    open_node();
    pad_to(std::min(alignment, 4U));
  }

  void label_operand(Cursor& cursor) {
    open_node().waiting_labels.push_back(cursor.expect(Token::Kind::kName, "a label"));
    cursor.expect(",");
    pad_to(1);
  }

  void add_integers(Cursor& cursor, Lit kind) {
    do {
      if (kind == Lit::kByte && cursor.peek().kind == Token::Kind::kString &&
          cursor.peek().text.size() != 1) {
        add_text(cursor.take().text);
      } else {
        add({kind, symbols_.number(cursor, 8 * Datum{kind}.size())});
      }
    } while (cursor.accept(","));
  }

  void integers(Cursor& cursor) {
    const Lit kind = find_named(spec::kVpLitInfo, word_->text)->value;
    begin_data(Datum{kind}.size());
    add_integers(cursor, kind);
  }

  void string(Cursor& cursor) {
    label_operand(cursor);
    add_integers(cursor, Lit::kByte);
    add({Lit::kByte, 0});
  }

  void reals(Cursor& cursor) {
    const Datum shape{word_->is("float") ? Lit::kWord : Lit::kLong};
    begin_data(4);
    do {
      add({shape.kind, symbols_.real(cursor, shape.size())});
    } while (cursor.accept(","));
  }

  void address(Cursor& cursor) {
    open_tool();
    pad_to(4);
    do {
      const Location where = cursor.peek().where;
      const Value value = symbols_.expression(cursor);
      if (value.kind == Value::Kind::kStatic && !node_->in_statics) {
        fail(where, "each process has its own statics, so only statics may hold their addresses");
      }
      if (value.kind == Value::Kind::kNumber && value.number != 0)
        fail(where, "expected a label, or 0");
      const Lit kind = value.kind == Value::Kind::kLabel     ? Lit::kLabel
                       : value.kind == Value::Kind::kLiteral ? Lit::kLiteral
                       : value.kind == Value::Kind::kStatic  ? Lit::kStatic
                                                             : Lit::kWord;
      add({kind, fitted({Value::Kind::kNumber, value.number}, 32, where)});
    } while (cursor.accept(","));
  }

  void import(Cursor& cursor) {
    Listing& listing = open_tool().listing;
    pad_to(4);
    add({Lit::kImport, parse_import(cursor, listing)});
  }

  void space(Cursor& cursor) {
    begin_data(1);
    add({Lit::kSpace,
         static_cast<std::uint64_t>(symbols_.known_number(cursor, 0, spec::kVpCountLimit))});
  }

  void align(Cursor& cursor) {
    const Location where = cursor.peek().where;
    const auto alignment = symbols_.known_number(cursor, 1, 4);
    if (alignment == 3) fail(where, "data is aligned to 1, 2 or 4");
    begin_data(alignment);
  }

  void section(Cursor& /*cursor*/) {
    open_tool();
    pad_to(1);
    node_->in_statics = word_->is("statics");
  }

  Symbols& symbols_;
  const Token* word_ = nullptr;  // What the present statement starts with.
  std::optional<OpenNode> node_;
  std::vector<Bytes> nodes_;
  std::set<std::string> tool_names_;
  std::size_t file_size_ = sizeof(FileHeader);
};

}  // namespace
}  // namespace vpasm

Bytes assemble(std::string_view source, const std::filesystem::path& path,
               const AssemblerOptions& options) {
  vpasm::Symbols symbols;
  vpasm::Preprocessor preprocessor{source, path, options, symbols};
  vpasm::Pass{symbols}.run(preprocessor);
  return vpasm::Pass{symbols}.run(preprocessor);
}

Bytes assemble_file(const std::filesystem::path& path, const AssemblerOptions& options) {
  return assemble(options.read_file(path, vpasm::kMaxSourceBytes), path, options);
}

}  // namespace weft::vp
