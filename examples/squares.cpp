// A producer on tile 5 sends squares to a consumer on tile 0.
#include <weft/weft.hpp>

#include <cstdio>

void squares(weft::Sender<int> out, int n) {
  for (int i = 0; i < n; ++i) out.send(i * i);
}

int main() {
  auto [out, in] = weft::channel<int>();
  weft::par(weft::on(5, squares, std::move(out), 10), [&] {
    for (int i = 0; i < 10; ++i) std::printf("%d\n", in.receive());
  });
}
