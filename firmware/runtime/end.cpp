// Allocates, links and moves channel ends. docs/channels.md gives the steps of a move.
#include <weft/detail/words.hpp>
#include <weft/end.hpp>
#include <weft/spec/packet.hpp>
#include <weft/tile.hpp>

namespace weft {

hw::End End::allocate_handle() {
  // An end that was just freed is out of use until its peer has answered, however far away.
  constexpr hw::Word kPatienceCycles = 20'000;
  const hw::Word start = hw::cycle();
  do {
    if (const hw::End end = hw::alloc_end(); end != hw::End::kNone) return end;
  } while (hw::cycle() - start < kPatienceCycles);
  fail("out of channel ends: all %d are in use", static_cast<int>(hw::features().ends));
}

void detail::link(hw::End listener, hw::End claimant) {
  hw::end_listen(listener);
  hw::end_connect(claimant, listener);
  hw::end_settle(claimant);
}

void End::depart(hw::End link, End end) {
  hw::end_move(end.handle_);
  const spec::EndStatus status = hw::end_settle(end.handle_);
  const bool peer_waits = status.link == spec::Link::kClosed;
  hw::Word unread[spec::kEndBufferTokens];
  std::size_t count = 0;
  while (hw::end_peek(end.handle_) != spec::Token::kClosed) {
    unread[count++] = hw::in_word(end.handle_);
  }
  end = {};

  const hw::End peer = peer_waits ? hw::end_at(status.label, status.index) : hw::End::kNone;
  hw::out_word(link, static_cast<hw::Word>(peer));
  hw::out_word(link, count);
  detail::send_bytes(link, unread, count * sizeof(hw::Word));
}

End End::arrive(hw::End link) {
  const hw::End peer{hw::in_word(link)};
  hw::Word count = hw::in_word(link);
  End end = allocate();
  // With no peer left, this also leaves the end as a closed link does: ready as an event.
  if (count != 0 || peer == hw::End::kNone) {
    const End spare = allocate();
    detail::link(end.handle_, spare.handle_);
    for (; count != 0; --count) hw::out_word(spare.handle_, hw::in_word(link));
    hw::end_close(spare.handle_);
    hw::end_settle(spare.handle_);
  }
  if (peer != hw::End::kNone) hw::end_rejoin(end.handle_, peer);
  return end;
}

}  // namespace weft
