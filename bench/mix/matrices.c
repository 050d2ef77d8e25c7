// Matrix products, each checked by multiplying both sides by a random vector. Rows are not
// unrolled, so that it fits a 16 KiB tile.
#include "mix.h"

enum { kSide = 8, kProducts = 6 };

typedef int16_t Matrix[kSide][kSide];

static void fill(Matrix matrix, uint32_t* seed) {
#pragma nounroll
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      matrix[row][column] = (int16_t)((int)(mix_random(seed) % 64) - 32);
    }
  }
}

static void multiply(Matrix product, Matrix a, Matrix b) {
#pragma nounroll
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      int32_t sum = 0;
      for (int k = 0; k < kSide; ++k) sum += a[row][k] * b[k][column];
      product[row][column] = (int16_t)sum;
    }
  }
}

static void apply(int32_t* result, Matrix matrix, const int32_t* vector) {
#pragma nounroll
  for (int row = 0; row < kSide; ++row) {
    result[row] = 0;
    for (int k = 0; k < kSide; ++k) result[row] += matrix[row][k] * vector[k];
  }
}

bool mix_round(uint32_t seed) {
  Matrix a;
  Matrix b;
  Matrix product;
  for (int n = 0; n < kProducts; ++n) {
    fill(a, &seed);
    fill(b, &seed);
    multiply(product, a, b);

    int32_t vector[kSide];
    int32_t half[kSide];
    int32_t twice[kSide];
    int32_t once[kSide];
    for (int i = 0; i < kSide; ++i) vector[i] = (int32_t)(mix_random(&seed) % 256) + 1;
    apply(half, b, vector);
    apply(twice, a, half);
    apply(once, product, vector);
    for (int i = 0; i < kSide; ++i) {
      if (once[i] != twice[i]) return false;
    }
  }
  return true;
}
