// The sending side of mail. What another tile will not take yet stays here, in order, in one lane
// for each mailbox.
#pragma once

#include "kernel/mail.hpp"

namespace weft::kernel {

// Each lane is a ring. A message stays in its lane until its reader's tile has all of it.
inline Mail* lanes;

// False if the message has to be queued and this tile is full. May release the lock.
[[nodiscard]] bool send_mail(const Envelope& envelope, const void* data);

// Sends a message that already has its memory. Cannot fail, and keeps the lock.
void post(Mail& mail);

// Lets the lanes to a tile be offered again.
void release_lanes(Word tile);

// For the courier. False if every lane is held.
bool offer_a_lane();

}  // namespace weft::kernel
