// Floats, and their exact dealings with integers.
#pragma once
#include "../core/unions.hpp"
#include "bigint_products.hpp"

namespace py {

inline constexpr double inf = __builtin_inf(), nan = __builtin_nan("");

inline bool is_finite(double x) { return __builtin_isfinite(x); }

// The double nearest to `size * 2**scale`, where more bits follow if `is_inexact`.
inline double nearest_double(const BigInt& size, Small scale, bool is_inexact) {
  Digits a = size;
  Small dropped = max(bit_length(size) - 53, -1074 - scale), half = dropped - 1;
  if (dropped <= 0) return __builtin_ldexp(a[0], scale);
  Word kept = Digits(shift_right(a, half))[0];
  for (Small i = 0; i < half / 64 && i < a.used; ++i) is_inexact |= a.data[i] != 0;
  if (kept % 2 && (is_inexact || kept & 2 || a[half / 64] << 1 << (63 - half % 64))) ++kept;
  return __builtin_ldexp(kept / 2, min(scale + dropped, 9999));
}

template <class Bits> double approximate(Fixed<Bits> x) { return x.value; }

// Infinite where `float(x)` would raise.
inline double approximate(const BigInt& x) {
  return x.is_small() ? x.clamped() : nearest_double(x, 0, false) * (x < 0 ? -1 : 1);
}

// With: double
inline BigInt::operator double() const {
  double x = approximate(*this);
  if (!is_finite(x)) raise("OverflowError", "int too large to convert to float");
  return x;
}

template <class Int> PY_APART Int huge_to_int(double x) {
  if (x != x) raise("ValueError", "cannot convert float NaN to integer");
  if (!is_finite(x)) raise("OverflowError", "cannot convert float infinity to integer");
  int exponent;
  Int whole = Small(__builtin_ldexp(__builtin_frexp(x, &exponent), 53));
  // Doubling saves the code that shifts big integers.
  for (; exponent > 53; --exponent) whole = whole + whole;
  return whole;
}

template <class Int> Int to_int(double x) {
  return __builtin_fabs(x) < 0x1p62 ? Int(Small(x)) : huge_to_int<Int>(x);
}

// With: double
template <int r, Integer Int, Real F> bool relate(const Int& a, F b) {
  F rough = a.is_small() || is_finite(b) ? approximate(a) : 0;
  if (rough != b) return holds<r>(rough, b);
  return Same<Int, Int64> && b == 0x1p63 ? holds<r>(0, 1) : compare<r>(a, to_int<Int>(b));
}

// With: double
template <int r, Real F, Integer Int> bool relate(F a, const Int& b) {
  return relate<mirrored<r>>(b, a);
}

inline double truediv(double a, double b) {
  if (b == 0) raise("ZeroDivisionError", "float division by zero");
  return a / b;
}

// Uses: long:%
PY_APART double exact_ratio(const BigInt& a, const BigInt& b) {
  Small shift = 55 + bit_length(b) - bit_length(a);
  BigInt rest,
      size = divide_digits(shift_left(a, max(shift, 0)), shift_left(b, max(-shift, 0)), rest);
  double x = nearest_double(size, -shift, bool(rest));
  if (!is_finite(x)) raise("OverflowError", "integer division result too large for a float");
  return (a < 0) == (b < 0) ? x : -x;
}

// `a / b` for integers: rounded once, even where a double cannot hold them.
template <class Int> double ratio(const Int& a, const Int& b) {
  Small x = a.clamped(), y = b.clamped(), exact = 0x1p53;
  if (!y) raise("ZeroDivisionError", "division by zero");
  if (-exact <= x && x <= exact && -exact <= y && y <= exact) return double(x) / y;
  return exact_ratio(widened(a), widened(b));
}

inline double float_mod(double a, double b) {
  if (b == 0) raise("ZeroDivisionError", "float modulo");
  double rest = __builtin_fmod(a, b);
  return rest == 0 ? __builtin_copysign(0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

inline double float_floordiv(double a, double b) {
  if (b == 0) raise("ZeroDivisionError", "float modulo");
  double rest = __builtin_fmod(a, b), quotient = (a - rest) / b;
  if (rest != 0 && (rest < 0) != (b < 0)) quotient -= 1;
  if (quotient == 0) return __builtin_copysign(0, a / b);
  double whole = __builtin_floor(quotient);
  return quotient - whole > 0.5 ? whole + 1 : whole;
}

inline double float_pow(double a, double b) {
  if (b == 2) return a * a;
  if (!is_finite(a) || !is_finite(b)) return __builtin_pow(a, b);
  if (a == 0 && b < 0) raise("ZeroDivisionError", "0.0 cannot be raised to a negative power");
  // Through a volatile, or the compiler may choose another way that rounds differently.
  volatile double exponent = b;
  double x = __builtin_pow(a, exponent);
  if (x != x) unsupported("a complex number, from a negative number to a fractional power");
  if (!is_finite(x)) raise("OverflowError", "float power");
  return x;
}

inline double abs(double x) { return __builtin_fabs(x); }

inline bool is_whole(double x) { return is_finite(x) && x == __builtin_floor(x); }

}  // namespace py
