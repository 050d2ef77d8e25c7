// Sends lone words from tile 0 to a thread that is already waiting. Argument: its TILE.
#include "measure.hpp"

using namespace weft;
using namespace weft::bench;

namespace {

constexpr hw::Word kWords = 8;

// The instruction must directly follow its marker, so each pair is one statement.
void receive_words(Receiver<hw::Word> in) {
  for (hw::Word expected = 0; expected < kWords; ++expected) {
    hw::Word word = 0;
    asm volatile("slti x0, x0, %1\n.insn r %2, 0, %3, %0, %4, x0"
                 : "=r"(word)
                 : "i"(Marker::kBeforeInput), "i"(spec::kXweftOpcode), "i"(spec::Op::kInWord),
                   "r"(in.handle()));
    if (word != expected) fail("word %d is wrong", expected);
  }
}

void send_words(hw::End end) {
  for (hw::Word word = 0; word < kWords; ++word) {
    // Long enough for the receiver to start and the machine to fall quiet.
    delay(10'000 + word);
    asm volatile("slti x0, x0, %0\n.insn r %1, 0, %2, x0, %3, %4"
                 :
                 : "i"(Marker::kBeforeOutput), "i"(spec::kXweftOpcode), "i"(spec::Op::kOutWord),
                   "r"(end), "r"(word));
  }
}

}  // namespace

int main(int argc, char** argv) {
  const int tile = argument({argv, argv + argc}, 1, 0, tile_count() - 1);
  auto [out, in] = channel<hw::Word>();
  par(on(tile, receive_words, std::move(in)), [&] { send_words(out.handle()); });
}
