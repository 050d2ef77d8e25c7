// CRC-32, by the bit and by a table of nibbles, which must agree and give the standard check value.
#include "mix.h"

enum { kBytes = 320 };

static uint32_t shift(uint32_t crc, int bits) {
  for (; bits != 0; --bits) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
  return crc;
}

static uint32_t by_bits(const uint8_t* data, int count) {
  uint32_t crc = UINT32_MAX;
  for (int i = 0; i < count; ++i) crc = shift(crc ^ data[i], 8);
  return ~crc;
}

static uint32_t by_table(const uint32_t* table, const uint8_t* data, int count) {
  uint32_t crc = UINT32_MAX;
  for (int i = 0; i < count; ++i) {
    crc ^= data[i];
    crc = crc >> 4 ^ table[crc % 16];
    crc = crc >> 4 ^ table[crc % 16];
  }
  return ~crc;
}

bool mix_round(uint32_t seed) {
  uint32_t table[16];
  for (uint32_t i = 0; i < 16; ++i) table[i] = shift(i, 4);
  uint8_t data[kBytes];
  for (int i = 0; i < kBytes; ++i) data[i] = (uint8_t)mix_random(&seed);
  return by_table(table, (const uint8_t*)"123456789", 9) == 0xcbf43926 &&
         by_table(table, data, kBytes) == by_bits(data, kBytes);
}
