// Every printf conversion, on chosen and on random values.
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

static uint64_t state = 1;

static uint64_t next(void) {
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

static void integers(void) {
  static const char* const formats[] = {"%d",    "%5i",   "%-5d",  "%05d", "%+d", "% d",
                                        "%.3d",  "%.0d",  "%8.3d", "%u",   "%#x", "%#08X",
                                        "%-#6o", "%#.0o", "%hhd",  "%hu"};
  static const int values[] = {0, 7, -42, 300, INT_MAX, INT_MIN};
  for (size_t v = 0; v < sizeof values / sizeof *values; ++v) {
    for (size_t f = 0; f < sizeof formats / sizeof *formats; ++f) {
      printf(formats[f], values[v]);
      putchar('|');
    }
    putchar('\n');
  }
  printf("%lld %llu %llx %llo %jd\n", LLONG_MIN, ULLONG_MAX, next() + 0ULL, ULLONG_MAX,
         (intmax_t)-5);
  printf("%" PRIu32 " %" PRId64 " %zu %td %ld\n", UINT32_MAX, INT64_MAX, sizeof(int), (ptrdiff_t)-1,
         -9L);
}

static void text(void) {
  int count = 0;
  printf("[%5s][%-5s][%.2s][%*s][%-*.*s][%c][%3c]%%%n\n", "ab", "cd", "xyz", -4, "q", 5, 1, "rs",
         'z', 'y', &count);
  char small[6];
  volatile int wide = 1234567;
  const int needed = snprintf(small, sizeof small, "%d!", wide);
  printf("%d %d %s %d\n", count, needed, small, snprintf(NULL, 0, "%s", "four"));
}

static void floats(void) {
  static const char* const formats[] = {"%f",  "%.0f",  "%#.0f",    "%.2f",   "%e", "%.0E", "%g",
                                        "%#g", "%.17g", "%+012.3f", "%-9.1g", "%a", "%.1A"};
  static const double values[] = {0.0, -0.0, 0.5,    2.5,  2.675,    9.9999999,
                                  0.1, 1e-5, 100000, 1e21, INFINITY, NAN};
  for (size_t v = 0; v < sizeof values / sizeof *values; ++v) {
    for (size_t f = 0; f < sizeof formats / sizeof *formats; ++f) {
      printf(formats[f], values[v]);
      putchar('|');
    }
    putchar('\n');
  }
  printf("%.30f %.0f %g %Lf %.3Le\n", 0.1, 1e60, DBL_TRUE_MIN, 1.25L, -3e10L);
  for (int i = 0; i < 12; ++i) {
    const uint64_t bits = (next() & 0x800fffffffffffff) | (uint64_t)(1023 - 60 + 10 * i) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    printf("%.*e %.*f %.*g\n", i, value, 2 * i, value, i, value);
  }
}

int main(void) {
  integers();
  text();
  floats();
}
