// The reading side of mail. A message goes straight into the buffer of a reader that waits for it,
// which takes no memory, so full tiles cannot deadlock each other.
#pragma once

#include "kernel/mail.hpp"
#include "kernel/process.hpp"

namespace weft::kernel {

// Finishes the reader's call with the oldest message of these types, whose buffer is in r0 and its
// capacity in r1. False if there is none, and the reader now waits.
[[nodiscard]] bool read_mail(Process& reader, Word types);

// For a mailbox on this tile. True if nothing need be queued: a waiting reader took the message, or
// the mailbox has gone.
[[nodiscard]] bool hand_over(const Envelope& envelope, const void* data);
// Gives a message to a mailbox on this tile.
void deliver(Mail& mail);

void close_inbox(Process& process);

// The receiver's side of offer_mail.
void answer_mail(const port::Link& link, Word tile);

// For the courier: tells one tile that was refused to try again. False if there is none to tell.
bool ask_for_held_mail();

}  // namespace weft::kernel
