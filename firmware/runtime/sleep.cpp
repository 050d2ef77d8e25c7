// A sleeper listens on a channel end, and is woken by a link that opens and closes.
#include "firmware/runtime/sleep.hpp"

#include <weft/end.hpp>

#include "firmware/runtime/state.hpp"

namespace weft::runtime {
namespace {

struct Sleeper {
  const volatile unsigned* word;
  End end;
  Sleeper* next;
};

Sleeper* sleepers;  // Guarded by the tile's lock.

}  // namespace

void sleep_while(const volatile unsigned& word, unsigned value) {
  Sleeper self{&word, End::allocate(), nullptr};
  {
    const TileLock lock;
    if (word != value) return;
    hw::end_listen(self.end.handle());
    self.next = std::exchange(sleepers, &self);
  }
  hw::end_peek(self.end.handle());
}

void wake_all(const volatile unsigned& word) {
  const TileLock lock;
  for (Sleeper** link = &sleepers; *link != nullptr;) {
    Sleeper& sleeper = **link;
    if (sleeper.word != &word) {
      link = &sleeper.next;
      continue;
    }
    *link = sleeper.next;
    // The lock's holder has the use of the host's end.
    hw::end_connect(tile.host_end, sleeper.end.handle());
    hw::end_settle(tile.host_end);
    hw::end_close(tile.host_end);
  }
}

}  // namespace weft::runtime
