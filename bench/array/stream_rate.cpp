// The words a cycle that one channel carries from the first tile to the last.
#include "measure.hpp"

using namespace weft;
using namespace weft::bench;

namespace {

constexpr hw::Word kBlocks = 64;

void sink(Receiver<hw::Word> in, Sender<Time> result) {
  result.send(now());
  result.send(receive_stream(in.handle(), kBlocks));
}

}  // namespace

int main() {
  auto [out, in] = channel<hw::Word>();
  auto [report, result] = channel<Time>();
  par(on(tile_count() - 1, sink, std::move(in), std::move(report)), [&] {
    result.receive();  // The sink is ready.
    const Time start = now();
    send_stream(out.handle(), kBlocks);
    const Time cycles = result.receive() - start;
    print_ratio("channels.stream_rate", kBlocks * kBlockWords, cycles, "words/cycle");
  });
}
