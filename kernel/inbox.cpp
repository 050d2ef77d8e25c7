// Mailboxes and their quotas.
#include "kernel/inbox.hpp"

#include "kernel/errands.hpp"
#include "kernel/failure.hpp"

namespace weft::kernel {
namespace {

constexpr Word kMaxTiles = 1024;

// The tiles that hold mail for this one, and the sweep that asks them for it.
std::uint8_t refused_tiles[kMaxTiles / 8];
Word sweep_tile;
Word sweep_steps;
Word sweep_mailbox;  // The one that the sweep is for, or 0 if there are several.

Word charge(const Mail& mail) { return mail.counted ? sizeof(Mail) + mail.envelope.bytes : 0; }

// Call whenever the mailbox might accept something that it refused.
void invite_mail(Process& reader) {
  if (!reader.refused_mail) return;
  reader.refused_mail = false;
  sweep_mailbox = sweep_steps == 0 || sweep_mailbox == reader.id ? reader.id : 0;
  // The extra step starts the next sweep one tile further on, so that none is always last.
  sweep_steps = port::tiles() + 1;
  alert_courier();
}

bool fits(Process& reader, const Envelope& envelope) {
  if (envelope.bytes <= reader.context.r[1]) return true;
  refuse(reader, Error::kSmallBuffer, envelope.bytes);
  return false;
}

// Gives the reader its results, and the caller the buffer to fill.
void* finish_read(Process& reader, const Envelope& envelope) {
  Word* r = reader.context.r;
  void* buffer = port::pointer(r[0]);
  r[0] = envelope.bytes;
  r[1] = envelope.type;
  r[2] = envelope.from;
  return buffer;
}

// True if the reader waits for this message, which the caller must now copy before it wakes the
// reader. One whose buffer is too small is woken without it.
[[gnu::always_inline]] inline bool claim(Process& reader, const Envelope& envelope) {
  if (!envelope.is_among(reader.wanted)) return false;
  reader.wanted = 0;
  if (fits(reader, envelope)) return true;
  wake(reader);
  return false;
}

void accept(const port::Link& link, void* buffer, Word bytes) {
  const Unlocked unlocked;
  link.send(kAnyType);
  if (buffer != nullptr) return link.receive(buffer, bytes);
  for (Word done = 0; done < bytes; done += sizeof(Word)) static_cast<void>(link.receive());
}

}  // namespace

bool read_mail(Process& reader, Word types) {
  Mail* previous = ring::find(reader.inbox, types).previous;
  if (previous == nullptr) {
    reader.wanted = types;
    reader.state = State::kReading;
    invite_mail(reader);
    return false;
  }
  Mail& mail = *previous->next;
  if (!fits(reader, mail.envelope)) return true;
  ring::remove_after(reader.inbox, *previous);
  reader.queued_bytes -= charge(mail);
  if (reader.queued_bytes <= spec::kMailQuota / 2) invite_mail(reader);
  {
    const Unlocked unlocked;
    port::copy(finish_read(reader, mail.envelope), mail.data(), mail.envelope.bytes);
  }
  heap::release(&mail);
  return true;
}

bool hand_over(const Envelope& envelope, const void* data) {
  Process* reader = find_process(envelope.to);
  if (reader == nullptr) return true;
  if (!claim(*reader, envelope)) return false;
  port::copy(finish_read(*reader, envelope), data, envelope.bytes);
  wake(*reader);
  return true;
}

void deliver(Mail& mail) {
  if (hand_over(mail.envelope, mail.data())) return heap::release(&mail);
  Process& reader = *find_process(mail.envelope.to);
  reader.queued_bytes += charge(mail);
  ring::append(reader.inbox, mail);
}

void close_inbox(Process& process) {
  while (process.inbox != nullptr) {
    Mail* oldest = process.inbox->next;
    ring::remove_after(process.inbox, *process.inbox);
    heap::release(oldest);
  }
  invite_mail(process);
}

void answer_mail(const port::Link& link, Word tile) {
  Envelope envelope{};
  envelope.to = link.receive();
  envelope.from = link.receive();
  envelope.bytes = link.receive();
  envelope.type = link.receive();
  const Word skipped = link.receive();

  Process* reader = find_process(envelope.to);
  if (reader == nullptr) return accept(link, nullptr, envelope.bytes);
  // A message may pass older ones only on its way to a reader that does not want those.
  if ((skipped & reader->wanted) == 0 && claim(*reader, envelope)) {
    reader->state = State::kReceiving;
    accept(link, finish_read(*reader, envelope), envelope.bytes);
    return wake(*reader);
  }
  if (skipped == 0 && reader->queued_bytes < spec::kMailQuota) {
    if (Mail* mail = create_mail(envelope)) {
      mail->counted = true;
      accept(link, mail->data(), envelope.bytes);
      return deliver(*mail);
    }
  }
  reader->refused_mail = true;
  // A reader that is not waiting will invite again, so the other tiles need not come in vain.
  if (reader->id == sweep_mailbox && reader->wanted == 0) sweep_steps = 0;
  refused_tiles[tile / 8] |= 1 << tile % 8;
  link.send(reader->wanted & ~(Word{1} << envelope.type));
}

bool ask_for_held_mail() {
  while (sweep_steps != 0) {
    --sweep_steps;
    if (++sweep_tile == port::tiles()) sweep_tile = 0;
    std::uint8_t& bits = refused_tiles[sweep_tile / 8];
    const int bit = 1 << sweep_tile % 8;
    if ((bits & bit) == 0) continue;
    bits ^= bit;
    const Request request{sweep_tile, Errand::kRetry};
    return true;
  }
  return false;
}

}  // namespace weft::kernel
