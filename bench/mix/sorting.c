// Heapsort and Shell sort of the same numbers, which must agree.
#include "mix.h"

enum { kCount = 100 };

static void sift(uint16_t* heap, int parent, int count) {
  const uint16_t value = heap[parent];
  for (int child; (child = 2 * parent + 1) < count; parent = child) {
    if (child + 1 < count && heap[child + 1] > heap[child]) ++child;
    if (heap[child] <= value) break;
    heap[parent] = heap[child];
  }
  heap[parent] = value;
}

static void heapsort(uint16_t* values, int count) {
  for (int parent = count / 2 - 1; parent >= 0; --parent) sift(values, parent, count);
  while (--count > 0) {
    const uint16_t largest = values[0];
    values[0] = values[count];
    values[count] = largest;
    sift(values, 0, count);
  }
}

static void shell_sort(uint16_t* values, int count) {
  for (int gap = 40; gap > 0; gap /= 3) {
    for (int i = gap; i < count; ++i) {
      const uint16_t value = values[i];
      int hole = i;
      for (; hole >= gap && values[hole - gap] > value; hole -= gap) {
        values[hole] = values[hole - gap];
      }
      values[hole] = value;
    }
  }
}

bool mix_round(uint32_t seed) {
  uint16_t first[kCount];
  uint16_t second[kCount];
  for (int i = 0; i < kCount; ++i) first[i] = second[i] = (uint16_t)mix_random(&seed);
  heapsort(first, kCount);
  shell_sort(second, kCount);
  for (int i = 0; i < kCount; ++i) {
    if (first[i] != second[i] || (i > 0 && first[i - 1] > first[i])) return false;
  }
  return true;
}
