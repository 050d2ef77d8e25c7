// Waits for messages from another tile, and gives up on each one that is late.
#include <weft/weft.hpp>

#include <cstdio>
#include <string>

namespace {

constexpr weft::Time kPatience = 50'000;

void speaker(weft::Sender<std::string> out) {
  out.send("prompt");
  weft::delay(kPatience * 3 / 2);
  out.send("late");
}

}  // namespace

int main() {
  auto [out, in] = weft::channel<std::string>();
  weft::par(weft::on(1, speaker, std::move(out)), [&] {
    weft::Timer timer;
    for (;;) {
      timer.set(weft::now() + kPatience);
      if (weft::wait_any(in, timer) == 1) {
        std::puts("(silence)");
      } else if (in.more()) {
        std::puts(in.receive().c_str());
      } else {
        return;
      }
    }
  });
}
