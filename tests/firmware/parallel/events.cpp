// Timers, events and interrupts. The test starts the clock just before it wraps.
#include <weft/weft.hpp>

#include <cassert>

namespace {

void timers() {
  weft::Timer timer;
  for (int i = 0; i < 10; ++i) {
    const weft::Time deadline = weft::now() + 5'000;
    timer.wait_until(deadline);
    assert(weft::now() - deadline < 100);
  }
  const weft::Time start = weft::now();
  weft::delay((std::uint64_t{1} << 32) + 1'000);
  assert(weft::now() - start >= 1'000 && weft::now() - start < 2'000);
}

void events() {
  auto [first_out, first] = weft::channel<int>();
  auto [second_out, second] = weft::channel<int>();
  weft::Timer timeout;
  assert(weft::poll_any(first, second, timeout) == -1);

  timeout.set(weft::now() + 500);
  assert(weft::wait_any(first, second, timeout) == 2);
  timeout.clear();

  first_out.send(1);
  weft::par([&] { weft::delay(1'000), second_out.send(2); },
            [&] { assert(weft::wait_any(weft::when(false, first), second, timeout) == 1); });
  assert(second.receive() == 2 && weft::poll_any(second, first) == 1 && first.receive() == 1);

  second_out.close();
  assert(weft::wait_any(first, second) == 1 && !second.more());
}

void interrupts() {
  auto [out, in] = weft::channel<int>();
  volatile int sum = 0;
  volatile int ticks = 0;
  weft::Timer timer;
  timer.set(weft::now());
  {
    const weft::Interrupt on_tick{timer, [&] {
                                    ticks = ticks + 1;
                                    timer.set(weft::now() + 2'000);
                                  }};
    const weft::Interrupt on_word{in, [&] { sum = sum + in.receive(); }};
    weft::par(
        [&] {
          for (int i = 1; i <= 20; ++i) out.send(i);
        },
        [&] { weft::delay(20'000); });
    assert(sum == 210 && ticks >= 5);
  }
  const int final_ticks = ticks;
  out.send(1);
  weft::delay(5'000);
  assert(ticks == final_ticks && in.receive() == 1);
}

}  // namespace

int main() {
  timers();
  events();
  weft::par(interrupts, [] {});
  interrupts();
}
