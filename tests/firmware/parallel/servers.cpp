// Clients on every tile share servers, and their messages never mix.
#include <weft/weft.hpp>

#include <array>
#include <cassert>
#include <numeric>

namespace {

constexpr int kCalls = 3;

// Longer than an end's buffer.
using Message = std::array<int, 20>;

void client(weft::Client<Message, int> adder, weft::Client<int> finished) {
  Message message;
  message.fill(weft::this_tile());
  for (int i = 0; i < kCalls; ++i) assert(adder.call(message) == 20 * weft::this_tile());
  finished.call(weft::this_tile());
}

}  // namespace

int main() {
  weft::Server<Message, int> adder;
  weft::Server<int> finished;
  weft::Group group;
  for (int tile = 0; tile < weft::tile_count(); ++tile) {
    group.start(weft::on(tile, client, adder.client(), finished.client()));
  }

  std::vector<int> calls(weft::tile_count());
  for (int left = weft::tile_count(); left != 0;) {
    if (weft::wait_any(adder, finished) == 1) {
      assert(calls[finished.receive()] == kCalls);
      --left;
      continue;
    }
    adder.serve([&](const Message& message) {
      assert(message.front() == message.back());
      ++calls[message.front()];
      return std::accumulate(message.begin(), message.end(), 0);
    });
  }
}
