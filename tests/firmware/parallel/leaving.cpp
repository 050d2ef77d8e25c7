// Calls exit on the tiles that its arguments name, while others hold unwritten output.
#include <weft/weft.hpp>

#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

constexpr int kStatus = 3;

void leave_unflushed() {
  const std::string name = std::to_string(weft::this_tile()) + ".txt";
  std::fputs("kept", std::fopen(name.c_str(), "w"));
}

void stay(weft::Client<int> ready) {
  leave_unflushed();
  ready.call(0);
  weft::delay(1'000'000'000);
}

void leave_at(weft::Time time) {
  weft::Timer{}.wait_until(time);
  std::exit(kStatus);
}

}  // namespace

int main(int argc, char** argv) {
  weft::Server<int> ready;
  weft::Group group;
  // Thread 0 of tile 1 stays busy. That of tile 2 falls idle, while another thread stays.
  group.start(weft::on(1, stay, ready.client()));
  ready.receive();
  auto [out, in] = weft::channel<int>();
  group.start(weft::on(2, [](weft::Receiver<int> go) { go.receive(); }, std::move(in)));
  group.start(weft::on(2, stay, ready.client()));
  ready.receive();
  out.send(0);
  leave_unflushed();
  std::printf("no line break");

  const weft::Time time = weft::now() + 30'000;
  for (int i = 1; i < argc; ++i) group.start(weft::on(std::stoi(argv[i]), leave_at, time));
  if (argc == 1) leave_at(time);
}
