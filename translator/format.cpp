// Checks the headers of files, nodes and tools.
#include "translator/format.hpp"

#include "translator/opcodes.hpp"
#include "translator/reader.hpp"

namespace weft::vp {
namespace {

// Calls `put` with each character of each routine's name, and the zero that ends it.
template <class Put>
constexpr void spell_routines(Put put) {
  for (const auto& info : spec::kVpOpInfo) {
    if (static_cast<unsigned>(info.value) < kFirstRoutine) continue;
    for (const char letter : std::string_view{"VP/"}) put(letter);
    for (const char letter : std::string_view{info.name}) {
      if (letter != '.') put(static_cast<char>(letter - 'a' + 'A'));
    }
    put('\0');
  }
}

constexpr auto kRoutineNames = [] {
  constexpr unsigned kSize = [] {
    unsigned size = 0;
    spell_routines([&](char) { ++size; });
    return size;
  }();
  std::array<char, kSize> names{};
  unsigned size = 0;
  spell_routines([&](char letter) { names[size++] = letter; });
  return names;
}();

// Returns what follows the name at `at`, or null if no name ends before `end`.
const std::uint8_t* skip_name(const std::uint8_t* at, const std::uint8_t* end) {
  for (const std::uint8_t* first = at; at < end;) {
    const char letter = static_cast<char>(*at++);
    if (is_name_character(letter)) continue;
    const auto length = static_cast<std::uint32_t>(at - first - 1);
    return letter == 0 && length - 1 < spec::kVpNameLimit ? at : nullptr;
  }
  return nullptr;
}

bool has_name_at(const Node& node, std::uint32_t offset) {
  return offset >= sizeof(Node) && offset < node.size &&
         skip_name(node.bytes() + offset, node.bytes() + node.size) != nullptr;
}

bool is_sound_control(const Node& node) {
  constexpr std::uint32_t kFirst = sizeof(Node) + sizeof(Control);
  for (std::uint32_t at = kFirst; at < node.size; at += sizeof(Component)) {
    const auto* component = reinterpret_cast<const Component*>(node.bytes() + at);
    if (component->tool == 0) return at != kFirst;
    if (at + sizeof(Component) > node.size || !has_name_at(node, component->tool)) break;
    if (component->cleanup != 0 && !has_name_at(node, component->cleanup)) break;
  }
  return false;
}

const char* skip_strings(const char* at, unsigned count) {
  while (count != 0) count -= *at++ == 0 ? 1 : 0;
  return at;
}

}  // namespace

const char* routine_name(Op op) {
  return skip_strings(kRoutineNames.data(), static_cast<unsigned>(op) - kFirstRoutine);
}

std::uint32_t checksum(const Node& node) {
  std::uint32_t sum = spec::kVpChecksumFactor;
  const auto* end = reinterpret_cast<const std::uint32_t*>(node.next());
  for (const auto* word = reinterpret_cast<const std::uint32_t*>(&node) + 1; word < end; ++word) {
    sum = (sum ^ *word) * spec::kVpChecksumFactor;
    sum ^= sum >> 15U;
  }
  return sum;
}

Status check_node(const Node& node, std::uint32_t available) {
  if (available < sizeof(Node) || node.size < sizeof(Node) || node.size > available ||
      node.size % 4 != 0) {
    return Status::kBadSize;
  }
  if (checksum(node) != node.checksum) return Status::kBadChecksum;
  if (node.is(NodeType::kControl) && !is_sound_control(node)) return Status::kBadControl;
  return Status::kOk;
}

Status check_header(const FileHeader& header, std::uint32_t file_size) {
  if (file_size < sizeof(FileHeader) || (header.magic & 0xffffffU) != spec::kVpMagic) {
    return Status::kNotVpcode;
  }
  if ((header.magic >> 24U) - 1 >= spec::kVpVersion) return Status::kUnknownVersion;
  return header.size == file_size ? Status::kOk : Status::kBadSize;
}

Status open_tool(const Node& node, Tool& tool) {
  if (!node.is(NodeType::kTool) || node.language != spec::kVpLanguage ||
      node.form != spec::kVpTemplate) {
    return Status::kNotATool;
  }
  tool.name = reinterpret_cast<const char*>(node.body());
  tool.end = node.bytes() + node.size - spec::kVpToolPadding;
  Reader reader{skip_name(node.body(), tool.end), tool.end};
  if (reader.next == nullptr) return Status::kBadHeader;
  for (const auto field : kToolFields) {
    tool.*field = reader.number();
    if (reader.overrun() || tool.*field > spec::kVpCountLimit) return Status::kBadHeader;
  }

  tool.imports = reader.next;
  for (std::uint32_t i = 0; i < tool.import_count; ++i) {
    if (reader.byte() > static_cast<unsigned>(Binding::kEmbed)) return Status::kBadHeader;
    reader.next = skip_name(reader.next, tool.end);
    if (reader.next == nullptr) return Status::kBadHeader;
  }
  tool.routines = reader.next;
  if (tool.routine_count + tool.code_size > static_cast<std::uint32_t>(tool.end - reader.next) ||
      tool.label_count - 1 >= tool.code_size || tool.literal_size % 4 != 0 ||
      tool.template_size > tool.statics_size) {
    return Status::kBadHeader;
  }
  for (std::uint32_t i = 0; i < tool.routine_count; ++i) {
    if (reader.byte() - kFirstRoutine >= kOpcodeCount - kFirstRoutine) return Status::kBadHeader;
  }
  return Status::kOk;
}

Link link(const Tool& tool, std::uint32_t index) {
  if (index >= tool.import_count) {
    return {routine_name(Op{tool.routines[index - tool.import_count]}), Binding::kNonvirtual};
  }
  const char* import = reinterpret_cast<const char*>(tool.imports);
  for (; index != 0; --index) import = skip_strings(import + 1, 1);
  return {import + 1, static_cast<Binding>(*import)};
}

}  // namespace weft::vp
