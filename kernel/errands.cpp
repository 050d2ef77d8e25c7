// The receiver's and the courier's loops.
#include "kernel/errands.hpp"

#include "kernel/balance.hpp"
#include "kernel/inbox.hpp"
#include "kernel/names.hpp"
#include "kernel/outbox.hpp"

namespace weft::kernel {
namespace {

// An errand's first word has the asking tile above the kind.
constexpr Word kTileShift = 8;

Word sleeping_courier;  // Its thread, or 0.

}  // namespace

Request::Request(Word tile, Errand errand) : port::Link{tile} {
  send(port::tile() << kTileShift | static_cast<Word>(errand));
}

void alert_courier() {
  if (sleeping_courier != 0) port::wake(sleeping_courier);
  sleeping_courier = 0;
}

void run_receiver() {
  for (;;) {
    const port::Link link;
    const Word first = link.receive();
    const Word tile = first >> kTileShift;
    // An answer may take words with the lock held only if they fit in the link's buffer, and the
    // asker sends them without pausing.
    const Locked locked;
    switch (static_cast<Errand>(first)) {
      case Errand::kMail:
        answer_mail(link, tile);
        break;
      case Errand::kRetry:
        release_lanes(tile);
        break;
      case Errand::kHunger:
        answer_hunger(link, tile);
        break;
      case Errand::kJob:
        answer_job(link, tile);
        break;
      case Errand::kLoad:
        answer_load(link);
        break;
      case Errand::kName:
        answer_name(link);
        break;
    }
  }
}

void run_courier() {
  const Locked locked;
  for (;;) {
    // One errand of each kind in turn, so that none starves the others.
    bool sent = serve_a_neighbour();
    sent |= offer_a_lane();
    if (sent) balance();
    if (ask_for_held_mail() || sent) continue;
    sleeping_courier = port::thread();
    const Unlocked unlocked;
    port::sleep();
  }
}

}  // namespace weft::kernel
