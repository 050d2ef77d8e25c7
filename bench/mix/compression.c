// LZ77 compression of random words, and back.
#include "mix.h"

// A byte below kMatch is itself. Any other is kMatch plus a length, and a distance follows it.
enum { kBytes = 128, kWindow = 20, kMatch = 128, kShortest = 3, kLongest = 40 };

static void write_text(uint8_t* text, uint32_t seed) {
  static const char* const words[] = {"warp ", "weft ", "shuttle ", "thread "};
  const char* word = "";
  for (int i = 0; i < kBytes; ++i) {
    if (*word == '\0') word = words[mix_random(&seed) % 4];
    text[i] = (uint8_t)*word++;
  }
}

static int compress(uint8_t* packed, const uint8_t* text) {
  int size = 0;
  for (int at = 0; at < kBytes;) {
    int best = 0;
    int best_distance = 0;
    for (int distance = 1; distance <= kWindow && distance <= at; ++distance) {
      int length = 0;
      while (length < kLongest && at + length < kBytes &&
             text[at + length] == text[at + length - distance]) {
        ++length;
      }
      if (length > best) {
        best = length;
        best_distance = distance;
      }
    }
    if (best < kShortest) {
      packed[size++] = text[at++];
    } else {
      packed[size++] = (uint8_t)(kMatch + best);
      packed[size++] = (uint8_t)best_distance;
      at += best;
    }
  }
  return size;
}

static int expand(uint8_t* text, const uint8_t* packed, int size) {
  int at = 0;
  for (int i = 0; i < size; ++i) {
    if (packed[i] < kMatch) {
      text[at++] = packed[i];
      continue;
    }
    const int end = at + packed[i] - kMatch;
    for (const int distance = packed[++i]; at < end; ++at) text[at] = text[at - distance];
  }
  return at;
}

bool mix_round(uint32_t seed) {
  uint8_t text[kBytes];
  uint8_t packed[kBytes];
  uint8_t restored[kBytes];
  write_text(text, seed);
  const int size = compress(packed, text);
  if (size >= kBytes || expand(restored, packed, size) != kBytes) return false;
  for (int i = 0; i < kBytes; ++i) {
    if (restored[i] != text[i]) return false;
  }
  return true;
}
