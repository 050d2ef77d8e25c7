// std::sort on arithmetic types, which libc++ keeps out of line: a small introsort.
#include <algorithm>
#include <bit>

namespace {

template <typename T>
void introsort(T* first, T* last, int depth) {
  constexpr int kShort = 12;
  while (last - first > kShort) {
    if (depth-- == 0) return std::partial_sort(first, last, last);
    const T a = *first;
    const T b = first[(last - first) / 2];
    const T pivot = std::max(std::min(a, b), std::min(std::max(a, b), last[-1]));
    T* low = first;
    T* high = last;
    for (;; ++low) {
      while (*low < pivot) ++low;
      while (pivot < *--high) {
      }
      if (low >= high) break;
      std::swap(*low, *high);
    }
    introsort(low, last, depth);
    last = low;
  }
  for (T* next = first; next != last; ++next) {
    const T value = *next;
    T* hole = next;
    for (; hole != first && value < hole[-1]; --hole) *hole = hole[-1];
    *hole = value;
  }
}

}  // namespace

_LIBCPP_BEGIN_NAMESPACE_STD

template <class Compare, class Pointer>
void __sort(Pointer first, Pointer last, Compare /*less*/) {
  ::introsort(first, last, 2 * bit_width(static_cast<size_t>(last - first)));
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): T is a type.
#define WEFT_SORT(T) template void __sort<__less<T>&, T*>(T*, T*, __less<T>&)
WEFT_SORT(char);
WEFT_SORT(signed char);
WEFT_SORT(unsigned char);
WEFT_SORT(short);
WEFT_SORT(unsigned short);
WEFT_SORT(int);
WEFT_SORT(unsigned);
WEFT_SORT(long);
WEFT_SORT(unsigned long);
WEFT_SORT(long long);
WEFT_SORT(unsigned long long);
WEFT_SORT(float);
WEFT_SORT(double);
WEFT_SORT(long double);

_LIBCPP_END_NAMESPACE_STD
