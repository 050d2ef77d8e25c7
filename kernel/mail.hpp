// Messages, and the rings that queue them.
#pragma once

#include "kernel/port.hpp"

namespace weft::kernel {

inline constexpr Word kAnyType = ~Word{0};

struct Envelope {
  Word to;
  Word from;
  std::uint16_t bytes;
  std::uint8_t type;

  [[nodiscard]] bool is_among(Word types) const { return (types >> type & 1) != 0; }
};

// A queued message, in a heap block of its own. Its bytes follow it.
struct Mail {
  Mail* next;       // In its ring.
  Mail* next_lane;  // Only in the newest message of a lane, as is `held`.
  Envelope envelope;
  bool held;     // The lane is not to be offered until its reader's tile asks.
  bool counted;  // Against its mailbox's quota, for it came from another tile.

  void* data() { return this + 1; }
};

// Null if there is no memory. The caller fills in the bytes.
[[nodiscard]] Mail* create_mail(const Envelope& envelope);

// A ring is known by its newest message, whose `next` is the oldest, and is null when empty.
namespace ring {

void append(Mail*& newest, Mail& mail);

struct Match {
  Mail* previous;  // Its `next` is the message. Null if there is none.
  Word skipped;    // The types of the older messages.
};
// The oldest message of one of these types.
[[nodiscard]] Match find(Mail* newest, Word types);

void remove_after(Mail*& newest, Mail& previous);

}  // namespace ring
}  // namespace weft::kernel
