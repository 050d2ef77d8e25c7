// Counts and sorts words: constants that point at constants and at statics, a jump table,
// recursion, a comparison passed by pointer, and more arguments than there are registers for.
#include "report.h"

enum { kSlots = 700 };  // Enough that the later statics are beyond a short offset.

const char* lines[] = {"the loom weaves, and the weft", "crosses the warp; 2 threads (a pair)",
                       "and 10 more: the cloth grows!"};
static unsigned counts[kSlots];
static unsigned order[32];
static unsigned letters, digits, stops, brackets;
static unsigned* const kTallies[] = {&letters, &digits, &stops, &brackets};

static unsigned end_word(unsigned hash) {
  if (hash != 0) ++counts[hash % kSlots];
  return 0;
}

static void scan(const char* text) {
  unsigned hash = 0;
  for (; *text != 0; ++text) {
    switch (*text) {
      case ' ':
        hash = end_word(hash);
        break;
      case '!':
        stops += 3;
        break;
      case '(':
        ++brackets;
        break;
      case ')':
        brackets *= 10;
        break;
      case ',':
        ++stops;
        break;
      case '0':
      case '1':
      case '2':
        digits = digits * 10 + (unsigned)(*text - '0');
        break;
      case ':':
      case ';':
        stops *= 2;
        break;
      default:
        hash = hash * 31 + (unsigned)*text;
        ++letters;
    }
  }
  end_word(hash);
}

static int by_count(unsigned a, unsigned b) {
  return counts[a] != counts[b] ? counts[a] > counts[b] : a < b;
}
static int by_slot(unsigned a, unsigned b) { return a > b; }

static void sort(unsigned* items, unsigned count, int (*before)(unsigned, unsigned)) {
  if (count < 2) return;
  sort(items, count - 1, before);
  for (unsigned i = count - 1; i > 0 && before(items[i], items[i - 1]); --i) {
    const unsigned kept = items[i];
    items[i] = items[i - 1];
    items[i - 1] = kept;
  }
}

__attribute__((noinline)) unsigned blend(unsigned a, unsigned b, unsigned c, unsigned d, unsigned e,
                                         unsigned f, unsigned g, unsigned h) {
  return (unsigned)(((unsigned long long)(a - b) * (c + 0x12345678) >> 20) + (d ^ e << 3) + f * g -
                    h);
}

void words(Report report) {
  for (unsigned i = 0; i < sizeof lines / sizeof *lines; ++i) scan(lines[i]);
  unsigned used = 0;
  for (unsigned slot = 0; slot < kSlots; ++slot) {
    if (counts[slot] != 0) order[used++] = slot;
  }
  for (unsigned i = 0; i < used; ++i) report(*kTallies[i % 4]);
  for (unsigned pass = 0; pass < 2; ++pass) {
    sort(order, used, pass == 0 ? by_count : by_slot);
    report(blend(order[0], order[1], order[2], order[3], order[4], order[5], order[6], order[7]));
  }
}
