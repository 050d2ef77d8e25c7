// Small parts of libc++'s containers and <functional> that it keeps out of line.
#include <functional>
#include <unordered_map>
#include <valarray>

_LIBCPP_BEGIN_NAMESPACE_STD

// A hash table's number of buckets. A tile's tables are small enough for trial division.
size_t __next_prime(size_t least) {
  if (least <= 2) return least == 0 ? 0 : 2;
  for (size_t candidate = least | 1;; candidate += 2) {
    size_t divisor = 3;
    while (divisor * divisor <= candidate && candidate % divisor != 0) divisor += 2;
    if (divisor * divisor > candidate) return candidate;
  }
}

template void valarray<size_t>::resize(size_t, size_t);

namespace placeholders {
const __ph<1> _1;
const __ph<2> _2;
const __ph<3> _3;
const __ph<4> _4;
const __ph<5> _5;
const __ph<6> _6;
const __ph<7> _7;
const __ph<8> _8;
const __ph<9> _9;
const __ph<10> _10;
}  // namespace placeholders

_LIBCPP_END_NAMESPACE_STD
