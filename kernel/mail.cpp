// Rings of messages.
#include "kernel/mail.hpp"

#include "kernel/heap.hpp"

namespace weft::kernel {

Mail* create_mail(const Envelope& envelope) {
  auto* mail = static_cast<Mail*>(heap::allocate(sizeof(Mail) + envelope.bytes));
  if (mail == nullptr) return nullptr;
  mail->envelope = envelope;
  mail->counted = false;
  return mail;
}

namespace ring {

void append(Mail*& newest, Mail& mail) {
  mail.next = &mail;
  if (newest != nullptr) {
    mail.next = newest->next;
    newest->next = &mail;
  }
  newest = &mail;
}

Match find(Mail* newest, Word types) {
  Match match{newest, 0};
  while (match.previous != nullptr && !match.previous->next->envelope.is_among(types)) {
    Mail* skipped = match.previous->next;
    match.skipped |= Word{1} << skipped->envelope.type;
    match.previous = skipped == newest ? nullptr : skipped;
  }
  return match;
}

void remove_after(Mail*& newest, Mail& previous) {
  const Mail* mail = previous.next;
  previous.next = mail->next;
  if (mail == newest) newest = mail == &previous ? nullptr : &previous;
}

}  // namespace ring
}  // namespace weft::kernel
