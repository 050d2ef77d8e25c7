// Lanes, and offers of mail to other tiles.
#include "kernel/outbox.hpp"

#include "kernel/errands.hpp"
#include "kernel/inbox.hpp"

namespace weft::kernel {
namespace {

// The link that points at the lane, or else the null one that ends the list.
Mail*& lane_to(Word mailbox) {
  Mail** link = &lanes;
  while (*link != nullptr && (*link)->envelope.to != mailbox) link = &(*link)->next_lane;
  return *link;
}

// A lane's newest message stands for it, so it leaves the list to be changed. It comes back at the
// end, which also gives the lanes their turns.
Mail* detach_lane(Word mailbox) {
  Mail*& link = lane_to(mailbox);
  Mail* lane = link;
  if (lane != nullptr) link = lane->next_lane;
  return lane;
}

void attach_lane(Mail& lane, bool held) {
  lane.held = held;
  lane.next_lane = nullptr;
  lane_to(lane.envelope.to) = &lane;
  if (!held) alert_courier();
}

// Gives the types that the reader's tile will take now. It took this message if that is among them.
Word offer_mail(const Envelope& envelope, const void* data, Word skipped) {
  const Request request{tile_of(envelope.to), Errand::kMail};
  request.send(envelope.to);
  request.send(envelope.from);
  request.send(envelope.bytes);
  request.send(envelope.type);
  request.send(skipped);
  const Word wanted = request.receive();
  if (envelope.is_among(wanted)) request.send(data, envelope.bytes);
  return wanted;
}

// Offers the lane's oldest message of these types. If it is refused, gives the types wanted
// instead.
Word offer_from_lane(Word mailbox, Word types) {
  const ring::Match match = ring::find(lane_to(mailbox), types);
  if (match.previous == nullptr) return 0;
  Mail& mail = *match.previous->next;
  const Word wanted = offer_mail(mail.envelope, mail.data(), match.skipped);
  if (!mail.envelope.is_among(wanted)) return wanted;
  // The lane may have grown meanwhile, but only this thread takes from it.
  Mail* lane = detach_lane(mailbox);
  ring::remove_after(lane, *ring::find(lane, types).previous);
  if (lane != nullptr) attach_lane(*lane, false);
  heap::release(&mail);
  return 0;
}

bool is_local(const Envelope& envelope) { return tile_of(envelope.to) == port::tile(); }

}  // namespace

bool send_mail(const Envelope& envelope, const void* data) {
  if (is_local(envelope)) {
    if (hand_over(envelope, data)) return true;
  } else if (lane_to(envelope.to) == nullptr && envelope.is_among(offer_mail(envelope, data, 0))) {
    return true;
  }
  Mail* mail = create_mail(envelope);
  if (mail == nullptr) return false;
  port::copy(mail->data(), data, envelope.bytes);
  post(*mail);
  return true;
}

void post(Mail& mail) {
  if (is_local(mail.envelope)) return deliver(mail);
  Mail* lane = detach_lane(mail.envelope.to);
  // A message of another type may be the one that the reader waits for.
  const bool held = lane != nullptr && lane->held && lane->envelope.type == mail.envelope.type;
  ring::append(lane, mail);
  attach_lane(mail, held);
}

void release_lanes(Word tile) {
  for (Mail* lane = lanes; lane != nullptr; lane = lane->next_lane) {
    if (tile_of(lane->envelope.to) == tile) lane->held = false;
  }
  alert_courier();
}

bool offer_a_lane() {
  Mail* lane = lanes;
  while (lane != nullptr && lane->held) lane = lane->next_lane;
  if (lane == nullptr) return false;
  // Held before the offer, so that a retry that overtakes the refusal is not lost.
  lane->held = true;
  const Word mailbox = lane->envelope.to;
  const Word wanted = offer_from_lane(mailbox, kAnyType);
  if (wanted != 0) offer_from_lane(mailbox, wanted);
  return true;
}

}  // namespace weft::kernel
