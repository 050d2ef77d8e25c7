// Every tile calls a server on every tile, in rounds with long sleeps between them. The status is 0
// if every answer was right.
#include <weft/host.hpp>
#include <weft/hw.hpp>
#include <weft/tile.hpp>

namespace {

using namespace weft::hw;

constexpr Word kRounds = 2;
constexpr Word kSleepCycles = 3000;
constexpr Word kLongestMessage = 23;

// Every tile allocates its ends in the same order, so these two have the same indices everywhere.
End server;
End tally;

alignas(16) char server_stack[256];

// Answers a count and that many words with their sum.
[[noreturn]] void serve() {
  for (;;) {
    end_serve(server);
    Word sum = 0;
    for (Word count = in_word(server); count > 0; --count) sum += in_word(server);
    out_word(server, sum);
    end_close(server);
  }
}

void call(End end, Word target, Word salt) {
  end_connect(end, end_at(target, fields(server).index));
  const Word count = (salt * 7 + target * 5 + tile() * 3) % kLongestMessage;
  out_word(end, count);
  for (Word i = 1; i <= count; ++i) out_word(end, i * salt);
  if (in_word(end) != count * (count + 1) / 2 * salt) weft::exit_now(1);
  end_close(end);
}

void sleep(Timer timer, Word cycles) {
  timer_set(timer, cycle() + cycles);
  timer_wait(timer);
}

}  // namespace

void weft::start_tile() {
  init_tile();
  server = alloc_end();
  tally = alloc_end();
  end_serve(tally);
  const Thread thread = alloc_thread();
  thread_put<Register::kSp>(thread, server_stack + sizeof server_stack);
  thread_start(thread, &serve);

  const End end = alloc_end();
  const Timer timer = alloc_timer();
  const Timer unheeded = alloc_timer();
  for (Word round = 1; round <= kRounds; ++round) {
    timer_set(unheeded, cycle() + 700 + 31 * tile());
    sleep(timer, kSleepCycles + 13 * tile());
    for (Word step = 0; step < tiles(); ++step) call(end, (step * round + tile()) % tiles(), round);
  }

  if (tile() != 0) {
    end_connect(end, end_at(0, fields(tally).index));
    out_word(end, tile());
    end_close(end);
    thread_exit();
  }
  for (Word others = tiles() - 1; others > 0; --others) {
    in_word(tally);
    end_close(tally);
    end_serve(tally);
  }
  exit_now(0);
}
