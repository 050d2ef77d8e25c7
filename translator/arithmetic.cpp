// The reference arithmetic: the host's, with RISC-V's answers where C++ gives none.
#include "translator/arithmetic.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace weft::vp {
namespace {

using I32 = std::int32_t;
using U32 = std::uint32_t;
using I64 = std::int64_t;
using U64 = std::uint64_t;

template <class T>
T quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? static_cast<T>(-static_cast<U64>(a))
                                                        : a / b;
}

template <class T>
T remainder(T a, T b) {
  if (b == 0) return a;
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? 0 : a % b;
}

U64 bits(float value) { return std::isnan(value) ? 0x7fc00000 : std::bit_cast<U32>(value); }
U64 bits(double value) {
  return std::isnan(value) ? 0x7ff8000000000000 : std::bit_cast<U64>(value);
}

// A number wins over a NaN, and -0 is less than 0.
template <class Real>
U64 extreme(Real a, Real b, bool least) {
  if (std::isnan(a) || std::isnan(b)) return bits(std::isnan(a) ? b : a);
  const bool a_is_less = a == b ? std::signbit(a) : a < b;
  return bits(a_is_less == least ? a : b);
}

template <class T>
U64 truncated(double value) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(value) || value >= std::ldexp(1.0, Limits::digits)) return Limits::max();
  return value <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<T>(value);
}

}  // namespace

std::uint64_t evaluate(Op op, std::uint64_t a, std::uint64_t b) {
  const auto sa = static_cast<I32>(a);
  const auto sb = static_cast<I32>(b);
  const auto fa = std::bit_cast<float>(sa);
  const auto fb = std::bit_cast<float>(sb);
  const auto da = std::bit_cast<double>(a);
  const auto db = std::bit_cast<double>(b);
  using enum Op;
  // clang-format off
  switch (op) {
    case kCpy: return b;
    case kAdd: case kAddL: return a + b;
    case kSub: case kSubL: return a - b;
    case kMul: case kMulL: return a * b;
    case kAnd: case kAndL: return a & b;
    case kOr: case kOrL: return a | b;
    case kXor: case kXorL: return a ^ b;
    case kShl: return a << b % 32;
    case kShr: return a >> b % 32;
    case kAsr: return sa >> b % 32;
    case kShlL: return a << b % 64;
    case kShrL: return a >> b % 64;
    case kAsrL: return static_cast<I64>(a) >> b % 64;
    case kMulh: return I64{sa} * sb >> 32;
    case kMulhsu: return sa * static_cast<I64>(b) >> 32;
    case kMulhu: return a * b >> 32;
    case kDiv: return quotient(sa, sb);
    case kRem: return remainder(sa, sb);
    case kDivL: return quotient<I64>(a, b);
    case kRemL: return remainder<I64>(a, b);
    case kDivu: case kDivuL: return quotient(a, b);
    case kRemu: case kRemuL: return remainder(a, b);
    case kNeg: return -b;
    case kSxb: return static_cast<std::int8_t>(b);
    case kSxh: return static_cast<std::int16_t>(b);
    case kZxh: return b % 0x10000;

    case kBeq: case kSeq: case kSeqL: return a == b;
    case kBne: case kSne: return a != b;
    case kBlt: case kSlt: return sa < sb;
    case kBgt: case kSgt: return sa > sb;
    case kBltu: case kSltu: case kSltuL: return a < b;
    case kBgtu: case kSgtu: return a > b;
    case kBle: return sa <= sb;
    case kBge: return sa >= sb;
    case kBleu: return a <= b;
    case kBgeu: return a >= b;
    case kSltL: return static_cast<I64>(a) < static_cast<I64>(b);

    case kAddF: return bits(fa + fb);
    case kSubF: return bits(fa - fb);
    case kMulF: return bits(fa * fb);
    case kDivF: return bits(fa / fb);
    case kSqrtF: return bits(std::sqrt(fb));
    case kMinF: case kMaxF: return extreme(fa, fb, op == kMinF);
    case kSeqF: return fa == fb;
    case kSltF: return fa < fb;
    case kSleF: return fa <= fb;
    case kAddD: return bits(da + db);
    case kSubD: return bits(da - db);
    case kMulD: return bits(da * db);
    case kDivD: return bits(da / db);
    case kSqrtD: return bits(std::sqrt(db));
    case kMinD: case kMaxD: return extreme(da, db, op == kMinD);
    case kSeqD: return da == db;
    case kSltD: return da < db;
    case kSleD: return da <= db;

    case kCvtIF: return bits(static_cast<float>(sb));
    case kCvtID: return bits(static_cast<double>(sb));
    case kCvtLF: return bits(static_cast<float>(static_cast<I64>(b)));
    case kCvtLD: return bits(static_cast<double>(static_cast<I64>(b)));
    case kCvtUF: case kCvtUlF: return bits(static_cast<float>(b));
    case kCvtUD: case kCvtUlD: return bits(static_cast<double>(b));
    case kCvtFI: return truncated<I32>(fb);
    case kCvtFU: return truncated<U32>(fb);
    case kCvtFL: return truncated<I64>(fb);
    case kCvtFUl: return truncated<U64>(fb);
    case kCvtDI: return truncated<I32>(db);
    case kCvtDU: return truncated<U32>(db);
    case kCvtDL: return truncated<I64>(db);
    case kCvtDUl: return truncated<U64>(db);
    case kCvtFD: return bits(static_cast<double>(fb));
    case kCvtDF: return bits(static_cast<float>(db));
    default: throw std::logic_error{"not an arithmetic instruction"};
  }
  // clang-format on
}

}  // namespace weft::vp
