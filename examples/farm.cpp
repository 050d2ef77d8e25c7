// Counts the primes below 5,000. Every tile asks one server for a range at a time.
#include <weft/weft.hpp>

#include <cstdio>
#include <optional>

namespace {

struct Range {
  int first;
  int last;
};

// A worker reports what it found, and is given more to do, or nothing.
using Farmer = weft::Client<int, std::optional<Range>>;

bool is_prime(int n) {
  for (int divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

void worker(Farmer farmer) {
  int found = 0;
  while (const std::optional<Range> range = farmer.call(found)) {
    found = 0;
    for (int n = range->first; n < range->last; ++n) found += is_prime(n) ? 1 : 0;
  }
}

}  // namespace

int main() {
  constexpr int kLimit = 5'000;
  constexpr int kStep = 100;
  weft::Server<int, std::optional<Range>> farmer;
  weft::Group workers;
  for (int tile = 0; tile < weft::tile_count(); ++tile) {
    workers.start(weft::on(tile, worker, farmer.client()));
  }

  int primes = 0;
  int next = 0;
  for (int working = weft::tile_count(); working != 0;) {
    farmer.serve([&](int found) -> std::optional<Range> {
      primes += found;
      if (next < kLimit) return Range{std::exchange(next, next + kStep), next};
      --working;
      return std::nullopt;
    });
  }
  std::printf("%d primes below %d\n", primes, kLimit);
}
