// Both ends of a busy channel wander over the machine, and no word is lost, repeated or reordered.
#include <weft/weft.hpp>

#include <cassert>
#include <cstdint>

namespace {

constexpr int kWords = 300;
constexpr std::size_t kStackBytes = 512;

std::uint32_t below(std::uint32_t limit, std::uint32_t& seed) {
  seed = seed * 1664525 + 1013904223;
  return (seed >> 8) % limit;
}

// Each hop keeps its thread until the last has finished, so a walk takes the tiles in turn.
int next_tile(int step) { return (weft::this_tile() + step) % weft::tile_count(); }

void produce(weft::Sender<int> out, int next, std::uint32_t seed) {
  for (std::uint32_t burst = 10 + below(30, seed); burst != 0 && next < kWords; --burst) {
    out.send(next++);
  }
  if (next == kWords) return;
  weft::par(
      weft::with_stack(kStackBytes, weft::on(next_tile(5), produce, std::move(out), next, seed)));
}

void consume(weft::Receiver<int> in, int next, std::uint32_t seed) {
  for (std::uint32_t burst = 10 + below(30, seed); burst != 0; --burst) {
    if (!in.more()) return assert(next == kWords);
    const int word = in.receive();
    assert(word == next);
    ++next;
  }
  weft::delay(below(1500, seed));
  weft::par(
      weft::with_stack(kStackBytes, weft::on(next_tile(3), consume, std::move(in), next, seed)));
}

// An end whose peer has gone keeps its unread words, and is still ready afterwards.
void move_after_close(int words) {
  auto [out, in] = weft::channel<int>();
  for (int i = 0; i < words; ++i) out.send(i);
  out.close();
  const auto count = [](weft::Receiver<int> moved, int expected) {
    int next = 0;
    for (const int word : moved) {
      assert(word == next);
      ++next;
    }
    assert(next == expected && weft::wait_any(moved) == 0);
  };
  weft::par(weft::on(2, count, std::move(in), words));
}

void send_an_end_over_a_channel() {
  auto [ends_out, ends_in] = weft::channel<weft::Sender<int>>();
  const auto reply = [](weft::Receiver<weft::Sender<int>> ends) {
    for (auto end : ends) end.send(weft::this_tile());
  };
  weft::par(weft::on(3, reply, std::move(ends_in)), [ends = std::move(ends_out)]() mutable {
    // More channels than a tile has ends.
    for (int i = 0; i < 40; ++i) {
      auto [out, in] = weft::channel<int>();
      ends.send(std::move(out));
      assert(in.receive() == 3);
    }
  });
}

}  // namespace

int main() {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    auto [out, in] = weft::channel<int>();
    weft::par(weft::on(1, produce, std::move(out), 0, seed),
              weft::on(2, consume, std::move(in), 0, ~seed));
  }
  for (const int words : {0, 1, 16}) move_after_close(words);
  send_an_end_over_a_channel();
}
