// A pipeline that grows as it runs: each stage prints a prime, and passes what that prime does not
// divide to a new stage on the next tile.
#include <weft/weft.hpp>

#include <cstdio>

namespace {

void stage(weft::Receiver<int> in) {
  if (!in.more()) return;
  const int prime = in.receive();
  std::printf("%d\n", prime);

  auto [out, next] = weft::channel<int>();
  const int tile = (weft::this_tile() + 1) % weft::tile_count();
  weft::par(weft::on(tile, stage, std::move(next)), [&] {
    for (const int number : in) {
      if (number % prime != 0) out.send(number);
    }
    out.close();
  });
}

}  // namespace

int main() {
  auto [out, in] = weft::channel<int>();
  weft::par([&] { stage(std::move(in)); },
            [&] {
              for (int number = 2; number < 100; ++number) out.send(number);
              out.close();
            });
}
