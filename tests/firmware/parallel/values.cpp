// Every kind of value reaches another tile as a copy, as an argument and over a channel.
#include <weft/weft.hpp>

#include <array>
#include <cassert>
#include <cstdint>

namespace {

struct Flags {
  unsigned low : 3;
  unsigned high : 9;
};

struct Record {
  bool operator==(const Record&) const = default;
  char tag;
  double weight;
  std::array<std::int16_t, 9> samples;
};

struct Point {
  Point(int across, int down) : x{across}, y{down} {}
  int x;
  int y;
};

constexpr Record kRecord{'r', 2.5, {1, 2, 3, 4, 5, 6, 7, 8, -9}};
int global = 1;

int twice(int value) { return 2 * value; }

template <typename T>
void echo(weft::Receiver<T> in, weft::Sender<T> out) {
  for (auto value : in) out.send(value);
}

template <typename T>
void round_trip(const T& value) {
  auto [out, there] = weft::channel<T>();
  auto [back, in] = weft::channel<T>();
  weft::par(weft::on(weft::tile_count() - 1, echo<T>, std::move(there), std::move(back)), [&] {
    out.send(value);
    out.close();
    assert(in.receive() == value);
    assert(!in.more());
  });
}

void take(std::span<int> numbers, std::string_view view, const std::string& literal, Flags flags,
          Point point, int (*function)(int), weft::Sender<int> result) {
  assert(weft::this_tile() == 1 && global == 1);
  assert(numbers.size() == 3 && view == "view" && literal == "a literal too long to lie in place");
  assert(flags.high == 300 && point.y == 4);
  numbers[0] = 0;
  result.send(function(numbers[2]));
}

}  // namespace

template <>
inline constexpr bool weft::kHoldsNoPointer<Flags> = true;

int main() {
  round_trip('c');
  round_trip(-5'000'000'000);
  round_trip(kRecord);
  round_trip(std::string{});
  round_trip(std::string(201, 'x'));
  round_trip(std::vector<std::string>{"one", "", "three"});
  round_trip(std::pair{std::optional<short>{7}, std::optional<int>{}});

  global = 2;
  std::array numbers{5, 6, 7};
  auto [out, in] = weft::channel<int>();
  weft::par(weft::on(1, take, std::span<int>{numbers}, std::string_view{"a view"}.substr(2),
                     "a literal too long to lie in place", Flags{1, 300}, Point{3, 4}, twice,
                     std::move(out)));
  assert(in.receive() == 14 && numbers[0] == 5);

  // A channel that stays on its tile may carry pointers.
  auto [pointer_out, pointer_in] = weft::channel<int*>();
  pointer_out.send(&global);
  assert(pointer_in.ready() && pointer_in.receive() == &global && !pointer_in.ready());
}
