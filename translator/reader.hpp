// Reads the bytes and variable-length numbers of a tool.
#pragma once

#include <cstdint>

namespace weft::vp {

// A number's first byte is below kTwoByteLead, below kFiveByteLead, or that.
constexpr unsigned kTwoByteLead = 0xe0;
constexpr unsigned kFiveByteLead = 0xff;
constexpr int kOneByteBias = 64;
constexpr int kTwoByteBias = 2048;

// Single bytes are read unchecked, which a tool's padding allows up to three times after `end`.
// So test overrun() at least once in every four reads.
struct Reader {
  const std::uint8_t* next;
  const std::uint8_t* end;

  [[nodiscard]] bool overrun() const { return next > end; }
  [[gnu::always_inline]] unsigned byte() { return *next++; }

  [[gnu::always_inline]] std::uint32_t number() {
    const unsigned lead = byte();
    if (lead < kTwoByteLead) [[likely]] {
      return lead - kOneByteBias;
    }
    const Long rest = long_number(next, end);
    next = rest.next;
    return rest.value;
  }

 private:
  struct Long {
    std::uint32_t value;
    const std::uint8_t* next;
  };

  // Takes and returns values, so that a Reader can live in registers.
  [[gnu::noinline]] static Long long_number(const std::uint8_t* at, const std::uint8_t* end) {
    const unsigned lead = at[-1];
    if (lead != kFiveByteLead) {
      if (at < end) return {(lead - kTwoByteLead) * 256 + at[0] - kTwoByteBias, at + 1};
      return {0, end + 1};
    }
    if (end - at < 4) return {0, end + 1};
    return {at[0] | at[1] << 8U | at[2] << 16U | std::uint32_t{at[3]} << 24U, at + 4};
  }
};

}  // namespace weft::vp
