// IEEE 754 arithmetic in integers: round to nearest even, subnormals, and one canonical NaN.
#pragma once

#include <stdint.h>

namespace weft::vp::routines {

// The builtin would call a library function.
[[gnu::always_inline]] inline int leading_zeros(uint32_t value) {
  int count = 0;
#pragma unroll
  for (int step = 16; step != 0; step /= 2) {
    if (value >> (32 - step) != 0) continue;
    count += step;
    value <<= step;
  }
  return count;
}

[[gnu::always_inline]] inline int leading_zeros(uint64_t value) {
  const auto high = static_cast<uint32_t>(value >> 32U);
  return leading_zeros(high != 0 ? high : static_cast<uint32_t>(value)) + (high != 0 ? 0 : 32);
}

// Shifts right, and leaves the lowest bit set if any that fell off was.
template <class Bits>
[[gnu::always_inline]] inline Bits shift_sticky(Bits value, unsigned count) {
  if (count >= 8 * sizeof(Bits)) return value != 0;
  const Bits kept = value >> count;
  return kept | (kept << count != value);
}

// The high half of a product, with the low half sticking to it.
[[gnu::always_inline]] inline uint32_t multiply_sticky(uint32_t a, uint32_t b) {
  const uint64_t product = uint64_t{a} * b;
  return product >> 32U | (static_cast<uint32_t>(product) != 0);
}

[[gnu::always_inline]] inline uint64_t multiply_sticky(uint64_t a, uint64_t b) {
  constexpr uint64_t kLow = 0xffffffff;
  const uint64_t low = (a & kLow) * (b & kLow);
  const uint64_t inner = (a >> 32U) * (b & kLow) + (low >> 32U);
  const uint64_t middle = (a & kLow) * (b >> 32U) + (inner & kLow);
  return ((a >> 32U) * (b >> 32U) + (inner >> 32U) + (middle >> 32U)) |
         (((low | middle) & kLow) != 0);
}

template <class BitsType, int kFractionBits>
struct SoftFloat {
  using Bits = BitsType;
  static constexpr int kWidth = 8 * sizeof(Bits);
  static constexpr int kFraction = kFractionBits;
  static constexpr int kSpare = kWidth - 2 - kFraction;  // Bits below a result's last place.
  static constexpr int kTopExponent = (2 << kSpare) - 1;
  static constexpr int kBias = kTopExponent / 2;
  static constexpr Bits kSign = Bits{1} << (kWidth - 1);
  static constexpr Bits kHidden = Bits{1} << kFraction;
  static constexpr Bits kLead = kSign / 2;
  static constexpr Bits kInfinity = Bits{kTopExponent} << kFraction;
  static constexpr Bits kNan = kInfinity | kHidden / 2;

  // The magnitude significand / kLead * 2^(exponent - kBias).
  struct Parts {
    Bits significand;
    int exponent;
  };

  static Bits magnitude(Bits value) { return value & ~kSign; }
  static bool is_nan(Bits value) { return magnitude(value) > kInfinity; }

  // Puts the highest set bit, which there must be, at kLead.
  [[gnu::always_inline]] static Parts normalised(Parts parts) {
    if (parts.significand >= kSign)
      return {parts.significand / 2 | (parts.significand & 1), parts.exponent + 1};
    if (parts.significand >= kLead) return parts;
    const int shift = leading_zeros(parts.significand) - 1;
    return {parts.significand << shift, parts.exponent - shift};
  }

  // `size` is a finite magnitude. A subnormal one is not normalised.
  [[gnu::always_inline]] static Parts split(Bits size) {
    if (size < kHidden) return {size << kSpare, 1};
    return {(size % kHidden | kHidden) << kSpare, static_cast<int>(size >> kFraction)};
  }

  // `size` is also not zero.
  [[gnu::always_inline]] static Parts unpack(Bits size) {
    Parts parts = split(size);
    for (; parts.significand < kLead; --parts.exponent) parts.significand *= 2;
    return parts;
  }

  // Rounds normalised parts to a magnitude. A carry runs on into the exponent, as it should.
  [[gnu::always_inline]] static Bits pack(Parts parts) {
    if (parts.exponent >= kTopExponent) return kInfinity;
    if (parts.exponent < 1) parts = {shift_sticky(parts.significand, 1 - parts.exponent), 1};
    const Bits odd = parts.significand >> kSpare & 1;
    const Bits rounded = (parts.significand + (Bits{1} << (kSpare - 1)) - 1 + odd) >> kSpare;
    return (static_cast<Bits>(parts.exponent - 1) << kFraction) + rounded;
  }

  static Bits add(Bits a, Bits b) {
    const Bits big = magnitude(a) < magnitude(b) ? b : a;
    const Bits small = big ^ a ^ b;
    if (magnitude(big) >= kInfinity) return is_nan(big) || (a ^ b) == kSign ? kNan : big;
    Parts sum = split(magnitude(big));
    const Parts other = split(magnitude(small));
    const Bits addend = shift_sticky(other.significand, sum.exponent - other.exponent);
    sum.significand += (a ^ b) >= kSign ? -addend : addend;
    if (sum.significand == 0) return a & b & kSign;
    return (big & kSign) | pack(normalised(sum));
  }

  static Bits multiply(Bits a, Bits b) {
    const Bits sign = (a ^ b) & kSign;
    a = magnitude(a);
    b = magnitude(b);
    if (a >= kInfinity || b >= kInfinity) {
      return a > kInfinity || b > kInfinity || a == 0 || b == 0 ? kNan : sign | kInfinity;
    }
    if (a == 0 || b == 0) return sign;
    const Parts x = unpack(a);
    const Parts y = unpack(b);
    Parts product{multiply_sticky(x.significand * 2, y.significand),
                  x.exponent + y.exponent - kBias + 1};
    if (product.significand < kLead) product = {product.significand * 2, product.exponent - 1};
    return sign | pack(product);
  }

  static Bits divide(Bits a, Bits b) {
    const Bits sign = (a ^ b) & kSign;
    a = magnitude(a);
    b = magnitude(b);
    if (a > kInfinity || b > kInfinity || (a == b && (a == 0 || a == kInfinity))) return kNan;
    if (a == kInfinity || b == 0) return sign | kInfinity;
    if (a == 0 || b == kInfinity) return sign;
    Parts rest = unpack(a);
    const Parts divisor = unpack(b);
    if (rest.significand < divisor.significand) rest = {rest.significand * 2, rest.exponent - 1};
    Bits quotient = 0;
    while (quotient < 2 * kHidden) {  // One more bit than the result holds.
      quotient *= 2;
      if (rest.significand >= divisor.significand) {
        rest.significand -= divisor.significand;
        ++quotient;
      }
      rest.significand *= 2;
    }
    return sign | pack({quotient << (kSpare - 1) | (rest.significand != 0),
                        rest.exponent - divisor.exponent + kBias});
  }

  static Bits square_root(Bits value) {
    if (magnitude(value) == 0 || value == kInfinity) return value;
    if (value > kInfinity) return kNan;
    const Parts parts = unpack(value);
    const int power = parts.exponent - kBias;
    // A bit at a time, with the unit at 2 * kHidden: one more bit than the result holds.
    Bits rest = parts.significand >> (kSpare - 1) << (power & 1);
    Bits root = 0;
    for (Bits bit = 2 * kHidden; bit != 0; bit /= 2) {
      if (const Bits trial = 2 * root + bit; trial <= rest) {
        rest -= trial;
        root += bit;
      }
      rest *= 2;
    }
    return pack({root << (kSpare - 1) | (rest != 0), (power >> 1) + kBias});
  }

  // Orders all values but NaNs as unsigned integers do, with -0 just below 0.
  static Bits rank(Bits value) { return value >= kSign ? ~value : value | kSign; }

  static Bits extreme(Bits a, Bits b, bool least) {
    if (is_nan(a)) return is_nan(b) ? kNan : b;
    return is_nan(b) || (rank(a) < rank(b)) == least ? a : b;
  }

  static bool equal(Bits a, Bits b) { return magnitude(a | b) == 0 || (a == b && !is_nan(a)); }
  static bool less(Bits a, Bits b) {
    return !is_nan(a) && !is_nan(b) && magnitude(a | b) != 0 && rank(a) < rank(b);
  }
  static bool less_or_equal(Bits a, Bits b) {
    return !is_nan(a) && !is_nan(b) && (magnitude(a | b) == 0 || rank(a) <= rank(b));
  }

  // The magnitude nearest to value * 2^power. The value is not zero.
  template <class Unsigned>
  [[gnu::always_inline]] static Bits scaled(Unsigned value, int power) {
    constexpr int kExcess = 8 * static_cast<int>(sizeof(Unsigned)) - kWidth;
    const int zeros = leading_zeros(value);
    const int exponent = kBias + power + kExcess + kWidth - 1 - zeros;
    if constexpr (kExcess < 0) {
      return pack({static_cast<Bits>(value << zeros) << (-kExcess - 1), exponent});
    } else {
      return pack({static_cast<Bits>(shift_sticky(value << zeros, kExcess + 1)), exponent});
    }
  }

  template <class Unsigned>
  static Bits from_integer(Unsigned value, bool is_signed) {
    if (value == 0) return 0;
    const bool negative = is_signed && value >> (8 * sizeof value - 1) != 0;
    return (negative ? kSign : 0) | scaled(negative ? -value : value, 0);
  }

  // Rounds toward zero, and saturates. A NaN counts as the largest number.
  template <class Unsigned>
  static Unsigned to_integer(Bits value, bool is_signed) {
    const int digits = 8 * sizeof(Unsigned) - is_signed;
    const Unsigned most = ~Unsigned{0} >> is_signed;
    const bool negative = value >= kSign && !is_nan(value);
    const int power = static_cast<int>(magnitude(value) >> kFraction) - kBias;
    if (power < 0 || (negative && !is_signed)) return 0;
    if (power >= digits) return negative ? ~most : most;
    const Bits significand = value % kHidden | kHidden;
    const Unsigned size = power <= kFraction
                              ? significand >> (kFraction - power)
                              : static_cast<Unsigned>(significand) << (power - kFraction);
    return negative ? -size : size;
  }

  template <class Other>
  static Bits from_real(typename Other::Bits value) {
    const Bits sign = value >= Other::kSign ? kSign : 0;
    const auto size = Other::magnitude(value);
    if (size >= Other::kInfinity) return size == Other::kInfinity ? sign | kInfinity : kNan;
    if (size == 0) return sign;
    const auto parts = Other::split(size);
    return sign | scaled(parts.significand, parts.exponent - Other::kBias - (Other::kWidth - 2));
  }
};

using Single = SoftFloat<uint32_t, 23>;
using Double = SoftFloat<uint64_t, 52>;

}  // namespace weft::vp::routines
