// Works out why threads have stopped or what they wait for.
#include "host/inspector.hpp"

#include <fmt/core.h>

#include <array>
#include <string_view>

#include "host/words.hpp"

namespace weft::host {
namespace {

using spec::Cause;
using spec::Hidden;
using spec::Op;
using spec::Resource;

constexpr std::uint32_t kAllThreads = 0xff;
constexpr int kMaxHaltAttempts = 1000;

// An Xweft instruction, without its second source.
struct Xweft {
  Op op{};
  unsigned rd = 0;
  unsigned rs1 = 0;

  [[nodiscard]] std::uint32_t encode() const {
    return static_cast<std::uint32_t>(op) << 25 | rs1 << 15 | rd << 7 | spec::kXweftOpcode;
  }
  static std::optional<Xweft> decode(std::uint32_t word) {
    if ((word & 0x7f) != spec::kXweftOpcode) return std::nullopt;
    return Xweft{static_cast<Op>(word >> 25), word >> 7 & 31, word >> 15 & 31};
  }
};

std::uint32_t instruction_at(Control& control, std::uint32_t pc) {
  const std::vector<std::uint32_t> words = control.read(pc - pc % kWordBytes, 2);
  return (std::uint64_t{words[1]} << 32 | words[0]) >> (pc % kWordBytes * 8);
}

}  // namespace

Inspector::Inspector(Control& control)
    : control_{control}, waiting_{control.halt(0).waiting}, running_{park_all().running} {}

std::vector<Inspector::Thread> Inspector::threads() {
  std::vector<Thread> threads;
  for (unsigned number = 0; running_ >> number != 0; ++number) {
    if ((running_ >> number & 1) == 0) continue;
    const std::uint32_t pc = control_.get(number, Hidden::kParkPc);
    const auto cause = static_cast<Cause>(control_.get(number, Hidden::kParkCause));
    Thread thread{number, cause != Cause::kHalted, "runs", pc};
    if (thread.trapped) {
      thread.activity = describe_trap(number, cause);
    } else if (waiting_ >> number & 1) {
      thread.activity = describe_wait(number, pc);
    }
    threads.push_back(thread);
  }
  return threads;
}

spec::ThreadSets Inspector::park_all() {
  for (int attempt = 0; attempt < kMaxHaltAttempts; ++attempt) {
    const spec::ThreadSets sets = control_.halt(kAllThreads);
    if ((sets.running & ~sets.parked) == 0) return sets;
  }
  throw std::runtime_error{fmt::format("tile {} does not halt", control_.tile())};
}

std::string Inspector::describe_trap(unsigned thread, Cause cause) {
  const spec::CauseInfo* info = describe(cause);
  if (info == nullptr) return fmt::format("cause {}", static_cast<unsigned>(cause));
  const std::string_view meaning = info->mtval;
  const std::uint32_t value = control_.get(thread, Hidden::kMtval);
  if (meaning == "the handle") {
    return fmt::format("{} ({})", info->doc, name(spec::Handle::unpack(value)));
  }
  if (meaning.starts_with("the "))
    return fmt::format("{} ({} is {:#x})", info->doc, meaning, value);
  return info->doc;
}

std::string Inspector::describe_wait(unsigned thread, std::uint32_t pc) {
  const std::optional<Xweft> instruction = Xweft::decode(instruction_at(control_, pc));
  if (!instruction) return "runs";
  const auto handle = spec::Handle::unpack(control_.get(thread, instruction->rs1));
  switch (instruction->op) {
    case Op::kThreadJoin:
      return fmt::format("waits for {} to exit", name(handle));
    case Op::kTimerWait:
    case Op::kSemaphoreWait:
      return "waits for " + name(handle);
    case Op::kEventWait:
    case Op::kEventSelect:
      return "waits for an event";
    case Op::kEndPeek:
    case Op::kInWord:
    case Op::kInByte:
    case Op::kInControl:
      return "waits for input on " + describe_end(thread, handle);
    case Op::kOutWord:
    case Op::kOutByte:
    case Op::kOutControl:
      return "waits to output on " + describe_end(thread, handle);
    case Op::kEndListen:
    case Op::kEndServe:
    case Op::kEndConnect:
    case Op::kEndSettle:
      return "waits for the link of " + describe_end(thread, handle);
    default:
      return "runs";  // It woke between the two looks at it.
  }
}

std::string Inspector::describe_end(unsigned thread, spec::Handle end) {
  if (!is_local(end, Resource::kEnd)) return name(end);
  const spec::EndStatus status = end_status(thread, end);
  const std::string peer =
      name({.label = status.label, .kind = status.kind, .index = status.index});
  switch (status.link) {
    case spec::Link::kLinked:
      return fmt::format("{}, linked to {}", name(end), peer);
    case spec::Link::kQueued:
      return fmt::format("{}, queued for {}", name(end), peer);
    case spec::Link::kListening:
      return name(end) + ", which nothing has connected to";
    case spec::Link::kRejoining:
      return fmt::format("{}, whose peer is moving from {}", name(end), peer);
    default:
      return name(end);
  }
}

// No request reads an end's state, so the parked thread is stepped through an `end.status`.
spec::EndStatus Inspector::end_status(unsigned thread, spec::Handle end) {
  constexpr unsigned kScratch = 5;
  constexpr std::uint32_t kProbeAddress = spec::kMemoryBase;
  const std::vector<std::uint32_t> code = control_.read(kProbeAddress, 1);
  const std::uint32_t scratch = control_.get(thread, kScratch);
  const std::uint32_t pc = control_.get(thread, Hidden::kParkPc);

  control_.write(kProbeAddress, std::array{Xweft{Op::kEndStatus, kScratch, kScratch}.encode()});
  control_.put(thread, kScratch, end.pack());
  control_.start(thread, kProbeAddress);
  park_all();
  const std::uint32_t status = control_.get(thread, kScratch);

  control_.write(kProbeAddress, code);
  control_.put(thread, kScratch, scratch);
  control_.put(thread, Hidden::kParkPc, pc);
  control_.settle();
  return spec::EndStatus::unpack(status);
}

std::string Inspector::name(spec::Handle handle) const {
  const spec::ResourceInfo* kind = describe(handle.kind);
  if (kind == nullptr || handle.kind == Resource::kNone || handle.zero != 0) {
    return fmt::format("handle {:#x}", handle.pack());
  }
  if (handle.label >= spec::kHostLabel) return "the host";
  const std::string local = fmt::format("{} {}", kind->name, handle.index);
  return handle.label == control_.tile() ? local
                                         : fmt::format("{} of tile {}", local, handle.label);
}

bool Inspector::is_local(spec::Handle handle, Resource kind) const {
  return handle.label == control_.tile() && handle.kind == kind;
}

}  // namespace weft::host
