// Powers and other functions of integers.
#pragma once
#include "../containers/tuple.hpp"
#include "bigint_products.hpp"

namespace py {

template <Integer Int> Int abs(const Int& x) { return x < 0 ? -x : x; }

// Uses: long:%
template <class Int> Tuple<Int, Int> divmod(const Int& a, const Int& b) {
  if (!b) raise("ZeroDivisionError", "integer divmod by zero");
  if constexpr (Same<Int, BigInt>)
    if (!both_small(a, b)) {
      BigInt rest, quotient = divide_big(a, b, rest);
      return {quotient, rest};
    }
  return {floordiv(a, b), a % b};
}

// Uses: long:*
template <class Int> Int power(Int base, const Int& exponent) {
  Small left = exponent.clamped();
  if (left < 0) unsupported("a negative exponent where the result must be an int");

  if (!exponent.is_small()) left = 1000000000000 + (exponent % 2 == 1);
  if (base == 2) return Int(1) << exponent;
  Int result = 1;
  for (; left; left /= 2) {
    if (left % 2) result = result * base;
    if (left > 1) base = base * base;
  }
  return result;
}

template <class Int> Int square(const Int& x) { return x * x; }

// Inlined, so that a constant exponent picks its case at once.
template <class Int> PY_INLINE Int pow(const Int& base, const Int& exponent) {
  return exponent == 2 ? base * base : exponent == 3 ? base * base * base : power(base, exponent);
}

// The x in `0..modulus` for which `a * x % modulus` is 1, by Euclid's algorithm.
template <class Int> Int modular_inverse(Int a, const Int& modulus) {
  Int b = modulus, x = 1, y = 0;
  while (b) {
    Int times = floordiv(a, b);
    a = std::exchange(b, a - times * b);
    x = std::exchange(y, x - times * y);
  }
  if (a != 1) raise("ValueError", "base is not invertible for the given modulus");
  return x % modulus;
}

// `Square` is wide enough for the square of the modulus.
template <class Square> inline Small power_by(Word base, Small exponent, Word modulus) {
  Word result = 1 % modulus;
  for (; exponent; exponent /= 2, base = Square(base) * base % modulus)
    if (exponent % 2) result = Square(result) * base % modulus;
  return result;
}

template <class Int> Int general_pow(Int base, const Int& exponent, const Int& modulus) {
  if (!modulus) raise("ValueError", "pow() 3rd argument cannot be 0");
  if (modulus < 0) return general_pow(base, exponent, -modulus) % modulus;
  base = base % modulus;
  if (exponent < 0) return general_pow(modular_inverse(base, modulus), -exponent, modulus);
  if (modulus.is_small() && exponent.is_small())
    return power_by<LongWord>(base.clamped(), exponent.clamped(), modulus.clamped());
  if (!Same<Int, BigInt>) overflow();
  Int result = 1 % modulus;
  if constexpr (Same<Int, BigInt>) {
    // Four bits of the exponent at a time.
    Digits bits = exponent;
    Int powers[16] = {result};
    for (int i = 1; i < 16 && exponent >= i; ++i) powers[i] = powers[i - 1] * base % modulus;
    for (Small i = (bit_length(exponent) + 3) / 4; i--;) {
      for (int j = 0; j < 4 && result != 1; ++j) result = result * result % modulus;
      if (int k = bits[i / 16] / (1ULL << i % 16 * 4) % 16) result = result * powers[k] % modulus;
    }
  }
  return result;
}

// Inlined, so that a constant modulus needs no division instruction.
template <class Int>
PY_INLINE Int pow_mod(const Int& base, const Int& exponent, const Int& modulus) {
  if (modulus > 0 && modulus <= 4294967296 && exponent >= 0 && exponent.is_small())
    return power_by<Word>((base % modulus).clamped(), exponent.clamped(), modulus.clamped());
  return general_pow(base, exponent, modulus);
}

// `round(x, digits)`: halves go to the even neighbour.
template <class Int> Int round_int(const Int& x, const Int& digits) {
  if (digits >= 0) return x;
  Int unit = pow(Int(10), -digits), rest = x % unit;
  bool up = rest > unit - rest || (rest == unit - rest && floordiv(x, unit) % 2);
  return up ? x - rest + unit : x - rest;
}

}  // namespace py
