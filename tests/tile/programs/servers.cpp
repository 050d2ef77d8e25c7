// Server ends, and ends that move.
#include "links.hpp"

namespace {

// The steps of docs/channels.md, from one end to a new one.
End move_end(End from, Word& state) {
  end_move(from);
  const spec::EndStatus left = end_settle(from);
  const End to = new_end(), spare = new_end();
  end_listen(to);
  end_connect(spare, to);
  for (Token kind; (kind = end_peek(from)) != Token::kClosed;) {
    send_token(spare, kind, take_token(from, kind));
  }
  free(from);
  end_close(spare);
  end_settle(spare);
  free(spare);
  dawdle(state);
  if (left.link == Link::kClosed) {
    end_rejoin(to, end_at(left.label, left.index));
    check(end_settle(to).link != Link::kRefused);
  }
  return to;
}

void await_server(End end) {
  pause(kSettleCycles);
  end_connect(end, end_of(0));
}

}  // namespace

// Each client gets its turn before any gets two more, and its message stays whole.
SCENARIO(a_server_takes_whole_messages_in_turn, 4) {
  constexpr Word kRounds = 12, kLength = 21;
  const End end = end_of(role);
  if (role != 0) {
    pause(kSettleCycles);
    for (Word round = 0; round < kRounds; ++round) {
      end_connect(end, end_of(0));
      for (Word word = 0; word < kLength; ++word) out_word(end, role << 16 | round << 8 | word);
      check(in_word(end) == role + round);
      end_close(end);
    }
    return;
  }
  Word served[4] = {};
  Word state = seed();
  for (Word message = 0; message < 3 * kRounds; ++message) {
    end_serve(end);
    if (message == 0) pause(3 * kSettleCycles);
    const Word first = in_word(end), client = first >> 16, round = first >> 8 & 0xff;
    check(round == served[client]++ && round <= message / 3 + 1);
    for (Word word = 1; word < kLength; ++word) check(in_word(end) == first + word);
    out_word(end, client + round);
    if (random(state) % 2 == 0) check(end_peek(end) == Token::kClosed);
    end_close(end);
  }
}

SCENARIO(claims_from_many_ends_queue_in_order, 4) {
  constexpr Word kEach = 3;
  if (role == 0) {
    const End end = end_of(0);
    Word next[4] = {};
    for (Word message = 0; message < 3 * kEach; ++message) {
      end_serve(end);
      if (message == 0) pause(6 * kSettleCycles);
      const Word word = in_word(end);
      check(word % kEach == next[word / kEach]++);
      end_close(end);
    }
    return;
  }
  End ends[kEach];
  for (End& end : ends) await_server(end = new_end());
  for (Word index = 0; index < kEach; ++index) out_word(ends[index], role * kEach + index);
}

SCENARIO(a_freed_client_aborts_and_the_next_is_served, 4) {
  const End end = end_of(role);
  if (role == 0) {
    Word aborted = 0, words = 0;
    for (Word client = 0; client < 3; ++client) {
      end_serve(end);
      for (; end_peek(end) == Token::kWord; ++words) in_word(end);
      aborted += end_status(end).link == Link::kAborted;
    }
    return check(aborted == 2 && words == 5);
  }
  await_server(end);
  for (Word word = 0; role != 1 && word < role; ++word) out_word(end, word);
  role == 3 ? end_close(end) : free(end);
}

SCENARIO(freeing_a_server_refuses_those_who_wait, 4) {
  const End end = end_of(role);
  if (role == 0) {
    end_serve(end);
    pause(6 * kSettleCycles);
    return free(end);
  }
  if (role != 1) pause(2 * kSettleCycles);
  await_server(end);
  check(end_peek(end) == Token::kClosed);
  check(end_status(end).link == (role == 1 ? Link::kAborted : Link::kRefused));
}

SCENARIO(a_server_takes_a_move_as_an_abort, 2) {
  const End end = end_of(role);
  if (role == 0) {
    end_serve(end);
    check(end_peek(end) == Token::kClosed);
  } else {
    await_server(end);
    end_move(end);
  }
  check(end_settle(end).link == Link::kAborted);
}

// Both sides move at random, often at the same moment, while each streams to the other.
SCENARIO(ends_move_with_tokens_in_flight, 2) {
  constexpr Word kBursts = 24, kBurst = 11;
  End end = link_pair(role);
  end_settle(end);
  Word state = seed() + role, shared = seed();
  for (Word burst = 0; burst < kBursts; ++burst) {
    for (Word token = 0; token < kBurst; ++token) send_numbered(end, burst * kBurst + token);
    if (random(shared) % 2 == 0 || random(state) % 3 == 0) end = move_end(end, state);
    for (Word token = 0; token < kBurst; ++token) expect_numbered(end, burst * kBurst + token);
  }
  end_close(end);
  check(end_peek(end) == Token::kClosed);
}

SCENARIO(a_moving_peer_keeps_its_place_from_strangers, 3) {
  if (role == 2) {
    pause(4 * kSettleCycles);
    end_connect(end_of(2), end_of(0));
    return check(end_settle(end_of(2)).link == Link::kRefused);
  }
  const End end = link_pair(role);
  if (role == 0) return check(in_word(end) == 5);
  end_move(end);
  check(end_settle(end).link == Link::kClosed);
  pause(8 * kSettleCycles);
  end_rejoin(end, end_of(0));
  out_word(end, 5);
}
