// Linked channel ends: order, credit, refusal, closing and reuse.
#include "links.hpp"

SCENARIO(tokens_arrive_once_and_in_order_both_ways, 2) {
  constexpr Word kTokens = 200;
  const End end = link_pair(role);
  const Thread sender = spawn(
      [](Word handle) {
        Word state = seed() + handle;
        for (Word number = 0; number < kTokens; ++number) {
          send_numbered(End{handle}, number);
          if (number / 40 % 2 == 0) dawdle(state);
        }
      },
      static_cast<Word>(end));
  Word state = seed() * 3 + role;
  for (Word number = 0; number < kTokens; ++number) {
    expect_numbered(end, number);
    if (number / 30 % 2 == 1) dawdle(state);
  }
  thread_join(sender);
}

SCENARIO(threads_that_share_an_end_lose_nothing, 2) {
  constexpr Word kEach = 96;
  static volatile Word sums[3];
  const End end = link_pair(role);
  const auto send = [](Word) {
    const End out = end_of(1);
#pragma unroll 8
    for (Word word = 1; word <= kEach; ++word) out_word(out, word);
  };
  const auto receive = [](Word slot) {
    const End in = end_of(0);
    Word sum = 0;
#pragma unroll 8
    for (Word word = 0; word < kEach; ++word) sum += in_word(in);
    sums[slot] = sum;
  };
  Thread threads[3];
  for (Word slot = 0; slot < 3; ++slot) threads[slot] = spawn(role == 0 ? +receive : +send, slot);
  for (const Thread thread : threads) thread_join(thread);
  if (role == 1) return end_close(end);
  check(sums[0] + sums[1] + sums[2] == 3 * kEach * (kEach + 1) / 2);
  check(end_peek(end) == Token::kClosed);
}

SCENARIO(a_sender_stops_at_a_full_buffer_and_others_go_on, 4) {
  static volatile Word sent;
  const End end = end_of(role);
  // Roles 0 and 3 share a tile, as do the packets to them.
  if (role == 0 || role == 3) end_listen(end);
  pause(kSettleCycles);
  if (role == 0) return;
  if (role == 1) {
    end_connect(end, end_of(0));
    const Thread flood = spawn([](Word) {
      while (out_word_if_open(end_of(1), 0)) sent = sent + 1;
    });
    pause(6000);
    check(sent == 16);
    end_close(end);
    return thread_join(flood);
  }
  if (role == 2) end_connect(end, end_of(3));
  for (Word number = 0; number < 100; ++number) {
    role == 2 ? send_numbered(end, number) : expect_numbered(end, number);
  }
}

SCENARIO(only_the_first_connect_succeeds, 4) {
  const End end = end_of(role);
  if (role == 0) {
    end_listen(end);
    const Word winner = in_word(end);
    const spec::EndStatus status = end_status(end);
    check(end_at(status.label, status.index) == end_of(winner));
    pause(3000);
    check(!end_status(end).has_token);
    return out_word(end, winner);
  }
  pause(kSettleCycles);
  end_connect(end, end_of(0));
  if (end_settle(end).link == Link::kLinked) {
    out_word(end, role);
    return check(in_word(end) == role);
  }
  check(end_status(end).link == Link::kRefused);
  check_trap(Cause::kEndRefused, end, [](Word handle) { out_word(End{handle}, 0); });
  check_trap(Cause::kEndRefused, end, [](Word handle) { in_word(End{handle}); });
}

SCENARIO(an_end_that_is_not_listening_refuses, 1) {
  const End end = end_of(0), idle = new_end();
  const End targets[] = {idle, end, end_at(0, 9), end_at(tiles() - 1, 9)};
  for (const End target : targets) {
    end_connect(end, target);
    check(end_settle(end).link == Link::kRefused);
  }
}

SCENARIO(misuse_of_an_end_traps, 2) {
  static volatile Word peer;
  const End end = link_pair(role);
  if (role == 1) {
    out_word(end, 1);
    out_byte(end, 2);
    out_control(end, 3);
    return end_close(end);
  }
  const Word peers[] = {0, static_cast<Word>(end_at(tiles(), 1)), static_cast<Word>(this_thread()),
                        static_cast<Word>(end_at(0, features().ends))};
  const End spare = new_end();
  check_trap(Cause::kEndClosed, spare, [](Word handle) { in_word(End{handle}); });
  for (const Word bad : peers) {
    peer = bad;
    check_trap(Cause::kBadPeer, spare, [](Word handle) { end_connect(End{handle}, End{peer}); });
  }
  end_listen(spare);
  check_trap(Cause::kEndInUse, spare, [](Word handle) { end_listen(End{handle}); });
  check_trap(Cause::kWrongToken, end, [](Word handle) { in_byte(End{handle}); });
  check_trap(Cause::kWrongToken, end, [](Word handle) { in_control(End{handle}); });
  check_trap(Cause::kWrongToken, end, [](Word handle) { in_word(End{handle}); });
  check_trap(Cause::kEndClosed, end, [](Word handle) { in_word(End{handle}); });
  check_trap(Cause::kEndClosed, end, [](Word handle) { out_word(End{handle}, 0); });
  check(end_status(end).link == Link::kEnded);
}

SCENARIO(a_close_wakes_a_select, 2) {
  const End end = link_pair(role);
  if (role == 1) return free(end);
  event_enable(end);
  check(event_select() == static_cast<Word>(end));
  check(end_peek(end) == Token::kClosed && end_status(end).link == Link::kAborted);
  end_listen(end);
  check(event_poll() == 0);
}

// Each round links two fresh ends, and frees them while tokens fly both ways. Nothing from one
// round may show in the next, and no end may be lost.
SCENARIO(ends_are_freed_and_reused_with_packets_in_flight, 2) {
  const End control = link_pair(role);
  Word state = seed() + role;
  for (Word round = 0; round < 40; ++round) {
    const End end = new_end();
    if ((round + role) % 2 == 0) {
      end_listen(end);
      out_word(control, static_cast<Word>(end));
      end_settle(end);
    } else {
      end_connect(end, End{in_word(control)});
    }
    const Word to_send = random(state) % 17, to_take = random(state) % 12;
    for (Word number = 0; number < to_send && out_word_if_open(end, round << 8 | number);) ++number;
    dawdle(state);
    for (Word number = 0; number < to_take && end_status(end).has_token; ++number) {
      check(in_word(end) == (round << 8 | number));
    }
    if (random(state) % 2 == 0) end_close(end);
    free(end);
  }
  out_word(control, 0);
  in_word(control);
  pause(2000);
  if (role != 0) return;
  Word spare = 0;
  while (alloc_end() != End::kNone) ++spare;
  check(spare == features().ends - (tiles() == 1 ? 3 : 2));
}

SCENARIO(tokens_sent_before_a_free_still_arrive, 2) {
  const End end = link_pair(role);
  for (Word number = 0; role == 1 && number < 16; ++number) send_numbered(end, number);
  if (role == 1) return free(end);
  pause(5000);
  check(end_status(end).link == Link::kAborted && !out_word_if_open(end, 0));
  for (Word number = 0; number < 16; ++number) expect_numbered(end, number);
  check(end_peek(end) == Token::kClosed);
}
