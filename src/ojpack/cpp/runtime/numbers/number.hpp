// float | int, as in a table of integers that starts at infinity.
#pragma once
#include "floats.hpp"
#include "powers.hpp"

namespace py {

template <class Int> struct NumberBits {
  Int whole_part;
  double real_part = 0;
  bool holds_int = true;
  void set_int(const Int& x) { whole_part = x; }
  void set_float(double x) { real_part = x, holds_int = false; }
  bool is_int() const { return holds_int; }
  const Int& int_value() const { return whole_part; }
  double float_value() const { return real_part; }
};

// Whether the program may make a float that is not infinite. If it has one all the same, it
// overflows, so the answer decides only the speed.
constexpr bool has_fractions() {
  // With: ratio truediv parse_float random checked sqrt float:literal
  return true;
  return false;
}

constexpr Word int_limit = has_fractions() ? 1ULL << 51 : 3ULL << 61;

// One word in the first run. An int under `int_limit` in size is stored as it is, and a larger one
// overflows, as does a NaN. Adding 2**51 to the bits of a float moves them out of that range.
// Without fractions, the infinities are `int_limit` and `-int_limit`.
template <> struct NumberBits<Int64> {
  Word bits = 0;
  void set_int(Int64 x) {
    bits = x.value;
    if (!is_int()) overflow();
  }
  void set_float(double x) {
    if (has_fractions() ? x != x : abs(x) != inf) overflow();
    bits = has_fractions() ? __builtin_bit_cast(Word, x) + int_limit
           : x > 0         ? int_limit
                           : -int_limit;
  }
  bool is_int() const { return bits + (int_limit - 1) < 2 * int_limit - 1; }
  Int64 int_value() const { return Small(bits); }
  double float_value() const {
    return has_fractions()     ? __builtin_bit_cast(double, bits - int_limit)
           : bits == int_limit ? inf
                               : -inf;
  }
};

// One test passes the usual operands: ints under `reach` in size, and without fractions also
// infinity, whose bits plus `reach` are 2**63. So no branch depends on which cells are infinite.
PY_INLINE bool adds_as_words(Word a, Word b, Word& sum) {
  constexpr Word reach = has_fractions() ? 1ULL << 49 : 1ULL << 61;
  Word seen = (a + reach) | (b + reach);
  sum = seen >> 63 ? int_limit : a + b;
  return has_fractions() ? seen < 2 * reach : !(seen >> 62 & 1);
}

// Ints and infinities are in the order of their bits.
PY_INLINE bool compares_as_words(Word a, Word b) {
  return !has_fractions() || ((a + int_limit) | (b + int_limit)) * 2 < 4 * int_limit;
}

template <class Int> struct Number : NumberBits<Int> {
  static constexpr bool is_sum = true, has_real = true;
  Number() = default;
  Number(const Int& x) { this->set_int(x); }
  template <Machine T> Number(T x) { this->set_int(x); }
  Number(double x) { this->set_float(x); }
  template <class From> static Number from(const From& x) {
    return convert<std::conditional_t<Real<From>, double, Int>>(x);
  }
  template <class F> auto visit(F f) const {
    return this->is_int() ? f(this->int_value()) : f(this->float_value());
  }
  explicit operator double() const {
    return this->is_int() ? double(this->int_value()) : this->float_value();
  }
  PY_INLINE friend Number operator+(const Number& a, const Number& b) {
    if constexpr (Same<Int, Int64>)
      if (Number sum; __builtin_expect(adds_as_words(a.bits, b.bits, sum.bits), 1)) return sum;
    if (a.is_int() && b.is_int()) return a.int_value() + b.int_value();
    return double(a) + double(b);
  }
  friend Number operator-(const Number& a, const Number& b) {
    if (a.is_int() && b.is_int()) return a.int_value() - b.int_value();
    return double(a) - double(b);
  }
  friend Number operator*(const Number& a, const Number& b) {
    if (a.is_int() && b.is_int()) return a.int_value() * b.int_value();
    return double(a) * double(b);
  }
  friend Number operator%(const Number& a, const Number& b) {
    if (a.is_int() && b.is_int()) return a.int_value() % b.int_value();
    return float_mod(double(a), double(b));
  }
  friend Number operator-(const Number& a) {
    return a.visit([](const auto& x) { return Number(-x); });
  }
};

template <int r, Same<Int64> Int>
PY_INLINE bool relate(const Number<Int>& a, const Number<Int>& b) {
  if (__builtin_expect(compares_as_words(a.bits, b.bits), 1))
    return holds<r, Small>(a.bits, b.bits);
  // A double holds each of these ints exactly.
  return holds<r>(double(a), double(b));
}

template <class Int> Number<Int> number_floordiv(const Number<Int>& a, const Number<Int>& b) {
  if (a.is_int() && b.is_int()) return floordiv(a.int_value(), b.int_value());
  return float_floordiv(double(a), double(b));
}

template <class Int> double number_truediv(const Number<Int>& a, const Number<Int>& b) {
  if (a.is_int() && b.is_int()) return ratio(a.int_value(), b.int_value());
  return truediv(double(a), double(b));
}

template <class Int> Number<Int> number_pow(const Number<Int>& a, const Number<Int>& b) {
  if (a.is_int() && b.is_int() && b.int_value() >= 0) return pow(a.int_value(), b.int_value());
  return float_pow(double(a), double(b));
}

template <class Int> Number<Int> abs(const Number<Int>& a) {
  return a.visit([](const auto& x) { return Number<Int>(abs(x)); });
}

inline Tuple<double, double> float_divmod(double a, double b) {
  return {float_floordiv(a, b), float_mod(a, b)};
}

// `float.as_integer_ratio`
template <class Int> Tuple<Int, Int> integer_ratio(double x) {
  Int below = 1;
  for (; is_finite(x) && !is_whole(x); x += x) below = below + below;
  return {to_int<Int>(x), below};
}

}  // namespace py
