// Leads each interrupt from its source's entry point to its handler.
#include <weft/event.hpp>

namespace weft::detail {
namespace {

thread_local InterruptEntry* entries;

// The hardware does not tell a handler which source it serves, so each source has a stub that
// leaves its index in mscratch.
constexpr int kStubBytes = 8;
constexpr int kMostEnds = 32;
constexpr int kMostTimers = 16;

template <spec::Resource kKind>
[[gnu::interrupt]] void enter() {
  InterruptEntry::take(kKind, hw::read<spec::Csr::kMscratch>());
}

template <spec::Resource kKind, int kCount>
[[gnu::naked]] void stubs() {
  asm(".option push\n"
      ".option norvc\n"
      ".option norelax\n"
      ".set .Lindex, 0\n"
      ".rept %0\n"
      "csrwi mscratch, .Lindex\n"
      "j %1\n"
      ".set .Lindex, .Lindex + 1\n"
      ".endr\n"
      ".option pop"
      :
      : "i"(kCount), "i"(enter<kKind>));
}

}  // namespace

void InterruptEntry::take(spec::Resource kind, hw::Word index) {
  const hw::Word source = spec::Handle{.label = hw::tile(), .kind = kind, .index = index}.pack();
  InterruptEntry* entry = entries;
  while (entry->source_ != source) entry = entry->next_;
  entry->run_(*entry);
}

void InterruptEntry::attach() {
  next_ = entries;
  entries = this;
  const spec::Handle handle = spec::Handle::unpack(source_);
  const auto first = reinterpret_cast<hw::Word>(handle.kind == spec::Resource::kEnd
                                                    ? stubs<spec::Resource::kEnd, kMostEnds>
                                                    : stubs<spec::Resource::kTimer, kMostTimers>);
  // The event instructions take a handle of either kind.
  hw::event_vector(hw::End{source_}, first + kStubBytes * handle.index);
  hw::event_interrupt(hw::End{source_});
  hw::enable_interrupts();
}

void InterruptEntry::detach() {
  hw::event_interrupt(hw::End{source_}, false);
  InterruptEntry** link = &entries;
  while (*link != this) link = &(*link)->next_;
  *link = next_;
}

}  // namespace weft::detail
