// The routines behind VP's floating-point instructions and its 64-bit division and shifts. Each
// function is lifted into a tool of its own: vp_cvt_i_f, for `cvt.i.f`, becomes VP/CVTIF.
#include "translator/routines/soft_float.hpp"

namespace weft::vp::routines {
namespace {

using U32 = uint32_t;
using U64 = uint64_t;

struct Division {
  U64 quotient;
  U64 remainder;
};

[[gnu::always_inline]] inline Division divide(U64 a, U64 b) {
  if (b == 0) return {~U64{0}, a};
  if (b > a) return {0, a};
  if (a >> 32U == 0) return {U32(a) / U32(b), U32(a) % U32(b)};
  const int shift = leading_zeros(b) - leading_zeros(a);
  b <<= shift;
  U64 quotient = 0;
  for (int left = shift; left >= 0; --left, b /= 2) {
    quotient *= 2;
    if (a < b) continue;
    a -= b;
    ++quotient;
  }
  return {quotient, a};
}

bool is_negative(U64 value) { return static_cast<int64_t>(value) < 0; }
U64 negated_if(bool negate, U64 value) { return negate ? -value : value; }
U64 absolute(U64 value) { return negated_if(is_negative(value), value); }

}  // namespace

extern "C" {

U64 vp_divu_l(U64 a, U64 b) { return divide(a, b).quotient; }
U64 vp_remu_l(U64 a, U64 b) { return divide(a, b).remainder; }
U64 vp_div_l(U64 a, U64 b) {
  return negated_if(b != 0 && is_negative(a ^ b), divide(absolute(a), absolute(b)).quotient);
}
U64 vp_rem_l(U64 a, U64 b) {
  return negated_if(is_negative(a), divide(absolute(a), absolute(b)).remainder);
}
U64 vp_shl_l(U64 a, U32 b) { return a << b % 64; }
U64 vp_shr_l(U64 a, U32 b) { return a >> b % 64; }
U64 vp_asr_l(U64 a, U32 b) { return static_cast<int64_t>(a) >> b % 64; }

U32 vp_add_f(U32 a, U32 b) { return Single::add(a, b); }
U32 vp_sub_f(U32 a, U32 b) { return Single::add(a, b ^ Single::kSign); }
U32 vp_mul_f(U32 a, U32 b) { return Single::multiply(a, b); }
U32 vp_div_f(U32 a, U32 b) { return Single::divide(a, b); }
U32 vp_min_f(U32 a, U32 b) { return Single::extreme(a, b, true); }
U32 vp_max_f(U32 a, U32 b) { return Single::extreme(a, b, false); }
U32 vp_sqrt_f(U32 b) { return Single::square_root(b); }
U32 vp_seq_f(U32 a, U32 b) { return Single::equal(a, b); }
U32 vp_slt_f(U32 a, U32 b) { return Single::less(a, b); }
U32 vp_sle_f(U32 a, U32 b) { return Single::less_or_equal(a, b); }
U32 vp_cvt_i_f(U32 b) { return Single::from_integer(b, true); }
U32 vp_cvt_u_f(U32 b) { return Single::from_integer(b, false); }
U32 vp_cvt_l_f(U64 b) { return Single::from_integer(b, true); }
U32 vp_cvt_ul_f(U64 b) { return Single::from_integer(b, false); }
U32 vp_cvt_f_i(U32 b) { return Single::to_integer<U32>(b, true); }
U32 vp_cvt_f_u(U32 b) { return Single::to_integer<U32>(b, false); }
U64 vp_cvt_f_l(U32 b) { return Single::to_integer<U64>(b, true); }
U64 vp_cvt_f_ul(U32 b) { return Single::to_integer<U64>(b, false); }

U64 vp_add_d(U64 a, U64 b) { return Double::add(a, b); }
U64 vp_sub_d(U64 a, U64 b) { return Double::add(a, b ^ Double::kSign); }
U64 vp_mul_d(U64 a, U64 b) { return Double::multiply(a, b); }
U64 vp_div_d(U64 a, U64 b) { return Double::divide(a, b); }
U64 vp_min_d(U64 a, U64 b) { return Double::extreme(a, b, true); }
U64 vp_max_d(U64 a, U64 b) { return Double::extreme(a, b, false); }
U64 vp_sqrt_d(U64 b) { return Double::square_root(b); }
U32 vp_seq_d(U64 a, U64 b) { return Double::equal(a, b); }
U32 vp_slt_d(U64 a, U64 b) { return Double::less(a, b); }
U32 vp_sle_d(U64 a, U64 b) { return Double::less_or_equal(a, b); }
U64 vp_cvt_i_d(U32 b) { return Double::from_integer(b, true); }
U64 vp_cvt_u_d(U32 b) { return Double::from_integer(b, false); }
U64 vp_cvt_l_d(U64 b) { return Double::from_integer(b, true); }
U64 vp_cvt_ul_d(U64 b) { return Double::from_integer(b, false); }
U32 vp_cvt_d_i(U64 b) { return Double::to_integer<U32>(b, true); }
U32 vp_cvt_d_u(U64 b) { return Double::to_integer<U32>(b, false); }
U64 vp_cvt_d_l(U64 b) { return Double::to_integer<U64>(b, true); }
U64 vp_cvt_d_ul(U64 b) { return Double::to_integer<U64>(b, false); }

U64 vp_cvt_f_d(U32 b) { return Double::from_real<Single>(b); }
U32 vp_cvt_d_f(U64 b) { return Single::from_real<Double>(b); }

}  // extern "C"
}  // namespace weft::vp::routines
