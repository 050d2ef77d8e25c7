// Does whatever its first argument names, so that one image serves many tests of `weft run`.
#include <cstdio>
#include <string_view>
#include <weft/host.hpp>
#include <weft/spec/packet.hpp>
#include <weft/weft.hpp>

namespace parts {

namespace hw = weft::hw;

void copy() {
  for (int byte = 0; (byte = std::getchar()) != EOF;) std::putchar(byte);
}

const char* try_to_create(const char* name) {
  std::FILE* file = std::fopen(name, "w");
  if (file == nullptr) return "no";
  std::fputs("written", file);
  std::fclose(file);
  return "yes";
}

void create() {
  std::printf("inside: %s, outside: %s\n", try_to_create("inside"), try_to_create("../outside"));
}

[[gnu::noinline]] void store_wildly(unsigned address) {
  *reinterpret_cast<volatile int*>(address) = 1;
}

void babble() {
  const hw::End end = hw::alloc_end();
  hw::end_connect(end, hw::end_at(weft::spec::kHostLabel + 1, weft::spec::kServiceEnd));
  hw::out_byte(end, 0);
  hw::in_word(end);
}

[[gnu::noinline]] void never_send(weft::Sender<int> out) {
  hw::semaphore_wait(hw::alloc_semaphore());
  out.send(0);
}

void deadlock() {
  auto [out, in] = weft::channel<int>();
  weft::par(weft::on(9, never_send, std::move(out)), [&] { in.receive(); });
}

[[gnu::noinline]] void spin() {
  std::puts("spinning");
  std::fflush(stdout);
  for (;;) asm volatile("");
}

}  // namespace parts

int main(int /*argc*/, char** argv) {
  using namespace parts;
  const std::string_view part = argv[1];
  if (part == "copy") copy();
  if (part == "create") create();
  if (part == "store") weft::par(weft::on(5, store_wildly, 8U));
  if (part == "misuse") hw::timer_wait(hw::alloc_timer());
  if (part == "fail") weft::fail("gave up at %d", -3);
  if (part == "babble") babble();
  if (part == "deadlock") deadlock();
  if (part == "spin") spin();
  while (part == "chatter") std::puts("chatter");
}
