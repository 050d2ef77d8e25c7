// A fixed-point low-pass filter in its direct and transposed forms, which must agree exactly.
#include "mix.h"

enum { kTaps = 16, kSamples = 110, kFractionBits = 15 };

static int16_t round_and_clip(int32_t sum) {
  const int32_t value = (sum + (1 << (kFractionBits - 1))) >> kFractionBits;
  return (int16_t)(value > INT16_MAX ? INT16_MAX : value < INT16_MIN ? INT16_MIN : value);
}

static int16_t direct(const int16_t* taps, int16_t* history, unsigned time, int16_t sample) {
  history[time % kTaps] = sample;
  int32_t sum = 0;
  for (unsigned i = 0; i < kTaps; ++i) sum += taps[i] * history[(time - i) % kTaps];
  return round_and_clip(sum);
}

static int16_t transposed(const int16_t* taps, int32_t* partial, int16_t sample) {
  const int32_t sum = partial[0] + taps[0] * sample;
  for (int i = 1; i < kTaps; ++i) partial[i - 1] = partial[i] + taps[i] * sample;
  return round_and_clip(sum);
}

bool mix_round(uint32_t seed) {
  // A triangular window, with a gain of a little under one.
  int16_t taps[kTaps];
  for (int i = 0; i < kTaps; ++i) {
    taps[i] = (int16_t)(440 * (i < kTaps / 2 ? i + 1 : kTaps - i) + (int)(mix_random(&seed) % 32));
  }
  int16_t history[kTaps] = {0};
  int32_t partial[kTaps] = {0};
  for (unsigned time = 0; time < kSamples; ++time) {
    const int16_t sample = (int16_t)mix_random(&seed);
    if (direct(taps, history, time, sample) != transposed(taps, partial, sample)) return false;
  }
  return true;
}
