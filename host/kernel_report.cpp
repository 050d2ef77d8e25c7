// Follows the kernel's tables, whose layouts are in spec/kernel.toml. A program may have
// overwritten them, so every walk is bounded and every address checked.
#include "host/kernel_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>
#include <weft/spec/kernel.hpp>
#include <weft/spec/services.hpp>
#include <weft/spec/tile.hpp>
#include <weft/spec/vp.hpp>

namespace weft::host {
namespace {

using Word = std::uint32_t;
using Error = spec::KernelError;
using RootAt = spec::KernelLayoutRoot;
using FailureAt = spec::KernelLayoutFailure;
using ProcessAt = spec::KernelLayoutProcess;
using MailAt = spec::KernelLayoutMail;
using JobAt = spec::KernelLayoutJob;
using ToolAt = spec::KernelLayoutTool;

constexpr int kTrapStatus = 120;
constexpr int kBadInputStatus = 125;
constexpr std::size_t kLongestList = 1 << 15;
constexpr std::size_t kProcessesShown = 8;

// One tile's kernel.
class Tables {
 public:
  Tables(const KernelReport::ReadWord& read_word, unsigned tile, Word root, Word memory_bytes)
      : read_word_{read_word}, tile_{tile}, root_{root}, memory_bytes_{memory_bytes} {}

  [[nodiscard]] Word word(Word address) const {
    const bool readable = address % 4 == 0 && address - spec::kMemoryBase < memory_bytes_;
    return readable ? read_word_(tile_, address) : 0;
  }
  [[nodiscard]] Word field(Word record, auto offset) const {
    return word(record + static_cast<Word>(offset));
  }
  [[nodiscard]] Word root(RootAt subject) const { return field(root_, subject); }

  [[nodiscard]] std::string name(Word address) const {
    std::string text;
    for (; text.size() < spec::kMaxNameLength; ++address) {
      const auto letter = static_cast<unsigned char>(word(address & ~3U) >> address % 4 * 8);
      if (letter == 0) break;
      text += std::isprint(letter) != 0 ? static_cast<char>(letter) : '?';
    }
    return text;
  }

  // The records of a list or a ring.
  [[nodiscard]] std::vector<Word> list(Word first, auto link) const {
    std::vector<Word> records;
    for (Word next = first; next != 0 && records.size() < kLongestList;) {
      records.push_back(next);
      next = field(next, link);
      if (next == first) break;
    }
    return records;
  }

  [[nodiscard]] std::vector<Word> processes() const {
    std::vector<std::pair<Word, Word>> by_id;
    const Word end = root(RootAt::kBucketsEnd);
    for (Word at = root(RootAt::kBuckets); at < end && end - at < kLongestList; at += 4) {
      for (const Word process : list(word(at), ProcessAt::kNextInBucket)) {
        by_id.emplace_back(field(process, ProcessAt::kId), process);
      }
    }
    std::ranges::sort(by_id);
    std::vector<Word> records;
    records.reserve(by_id.size());
    for (const auto& [id, process] : by_id) records.push_back(process);
    return records;
  }

 private:
  const KernelReport::ReadWord& read_word_;
  unsigned tile_;
  Word root_;
  Word memory_bytes_;
};

std::string mailbox_text(Word id) {
  return fmt::format("{}.{}", id >> spec::kMailboxTileShift,
                     id % (Word{1} << spec::kMailboxTileShift));
}

std::string process_text(const Tables& tables, Word process) {
  return fmt::format(
      "process {} ('{}')", mailbox_text(tables.field(process, ProcessAt::kId)),
      tables.name(tables.field(tables.field(process, ProcessAt::kJob), JobAt::kName)));
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string call_text(Word number) {
  const auto* info =
      number <= UINT8_MAX ? describe(static_cast<spec::KernelCall>(number)) : nullptr;
  if (info == nullptr) return fmt::format("TAO {}", number);
  std::string name = info->name;
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::toupper(c); });
  return name;
}

template <typename Enum>
std::string meaning(Word value) {
  const auto* info = describe(static_cast<Enum>(value));
  return info != nullptr ? info->doc : fmt::format("error {}", value);
}

std::string error_text(Word error, Word detail) {
  std::string text = meaning<Error>(error);
  switch (static_cast<Error>(error)) {
    case Error::kNoMemory:
      return fmt::format("{} for {} bytes", text, detail);
    case Error::kSmallBuffer:
      return fmt::format("{}: {} bytes", text, detail);
    case Error::kBadAddress:
    case Error::kBadBlock:
    case Error::kBadMailbox:
      return fmt::format("{}: {:#x}", text, detail);
    case Error::kBadType:
    case Error::kBadTile:
    case Error::kBadCount:
    case Error::kTooLong:
      return fmt::format("{}: {}", text, static_cast<std::int32_t>(detail));
    case Error::kBadTool:
      return fmt::format("{}: {}", text, meaning<spec::VpStatus>(detail));
    case Error::kNoTool:
      if (detail == static_cast<Word>(spec::ServiceError::kNotFound)) return text;
      return meaning<spec::ServiceError>(detail);
    default:
      return text;
  }
}

int status_for(Error error) {
  const bool bad_input = error == Error::kNoTool || error == Error::kBadTool ||
                         error == Error::kHasStatics || error == Error::kBadProgram ||
                         error == Error::kSmallTile || error == Error::kWrongTool;
  return bad_input ? kBadInputStatus : kTrapStatus;
}

std::string wanted_text(Word mask) {
  if (mask == ~Word{0}) return "mail";
  if (mask == Word{1} << static_cast<Word>(spec::MailType::kExit)) return "an exit notice";
  if (mask == 0) return "mail of no type at all";
  std::vector<int> types;
  for (int type = 0; type < 32; ++type) {
    if ((mask >> type & 1U) != 0) types.push_back(type);
  }
  return fmt::format("mail of type {}", fmt::join(types, " or "));
}

std::string waiting_text(const Tables& tables, Word process) {
  std::string text = fmt::format("{} waits for {}", process_text(tables, process),
                                 wanted_text(tables.field(process, ProcessAt::kWanted)));
  const auto unread = tables.list(tables.field(process, ProcessAt::kInbox), MailAt::kNext).size();
  if (unread != 0)
    text += ", with " + counted(unread, "other message", "other messages") + " unread";
  return text;
}

}  // namespace

KernelReport::KernelReport(ReadWord read_word, std::uint32_t root, std::uint32_t memory_bytes)
    : read_word_{std::move(read_word)}, root_{root}, memory_bytes_{memory_bytes} {}

std::optional<KernelReport::Failure> KernelReport::failure(unsigned tile) const {
  const Tables tables{read_word_, tile, root_, memory_bytes_};
  const Word record = tables.root(RootAt::kFailure);
  const Word error = tables.field(record, FailureAt::kError);
  if (error == 0) return std::nullopt;
  std::string subject;
  if (const Word process = tables.field(record, FailureAt::kProcess); process != 0) {
    subject = fmt::format("{}: {}: ", process_text(tables, process),
                          call_text(tables.field(process, ProcessAt::kCall)));
  } else if (const Word name = tables.field(record, FailureAt::kToolName); name != 0) {
    const std::string tool = tables.name(name);
    subject = tool.empty() ? "the program: " : fmt::format("tool '{}': ", tool);
  }
  return Failure{status_for(static_cast<Error>(error)),
                 fmt::format("tile {}: {}{}", tile, subject,
                             error_text(error, tables.field(record, FailureAt::kDetail)))};
}

std::string KernelReport::locate(unsigned tile, unsigned thread, std::uint32_t pc) const {
  const Tables tables{read_word_, tile, root_, memory_bytes_};
  std::string text;
  for (const Word tool : tables.list(tables.word(tables.root(RootAt::kTools)), ToolAt::kNext)) {
    const Word offset = pc - tables.field(tool, ToolAt::kCode);
    if (offset >= tables.field(tool, ToolAt::kSize)) continue;
    text = fmt::format(" in tool '{}' at offset {:#x}",
                       tables.name(tables.field(tool, ToolAt::kName)), offset);
  }
  const Word running_here = thread << 8U | static_cast<Word>(spec::ProcessState::kRunning);
  for (const Word process : tables.processes()) {
    if ((tables.field(process, ProcessAt::kStateAndThread) & 0xffffU) != running_here) continue;
    text += ", " + process_text(tables, process);
  }
  return text;
}

std::vector<std::string> KernelReport::waits(unsigned tile) const {
  const Tables tables{read_word_, tile, root_, memory_bytes_};
  std::vector<std::string> lines;
  const auto add = [&](const std::string& text) {
    lines.push_back(fmt::format("tile {}: {}", tile, text));
  };
  const std::vector<Word> processes = tables.processes();
  for (std::size_t i = 0; i < std::min(processes.size(), kProcessesShown); ++i) {
    add(waiting_text(tables, processes[i]));
  }
  if (processes.size() > kProcessesShown) {
    add(counted(processes.size() - kProcessesShown, "more process waits", "more processes wait"));
  }
  for (const Word lane : tables.list(tables.word(tables.root(RootAt::kLanes)), MailAt::kNextLane)) {
    add(fmt::format(
        "{} for room in mailbox {}",
        counted(tables.list(lane, MailAt::kNext).size(), "message waits", "messages wait"),
        mailbox_text(tables.field(lane, MailAt::kTo))));
  }
  for (const Word job : tables.list(tables.word(tables.root(RootAt::kJobs)), JobAt::kNext)) {
    const Word unstarted = tables.field(job, JobAt::kEnd) - tables.field(job, JobAt::kFirst);
    add(fmt::format("out of memory to start {} of '{}'",
                    counted(unstarted, "instance", "instances"),
                    tables.name(tables.field(job, JobAt::kName))));
  }
  return lines;
}

}  // namespace weft::host
