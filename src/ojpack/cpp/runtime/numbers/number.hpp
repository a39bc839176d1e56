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

// One word in the first run. An int under `limit` in size is stored as it is, and a larger one
// overflows, as does a NaN. Adding 2**51 to the bits of a float moves them out of that range.
// Without fractions, the infinities are `limit` and `-limit`.
template <> struct NumberBits<Int64> {
  static constexpr Word limit = has_fractions() ? 1ULL << 51 : ~0ULL / 2;
  Word bits = 0;
  void set_int(Int64 x) {
    bits = x.value;
    if (!is_int()) overflow();
  }
  void set_float(double x) {
    if (has_fractions() ? x != x : abs(x) != inf) overflow();
    bits = has_fractions() ? __builtin_bit_cast(Word, x) + limit : x > 0 ? limit : -limit;
  }
  bool is_int() const { return bits + (limit - 1) < 2 * limit - 1; }
  Int64 int_value() const { return Small(bits); }
  double float_value() const {
    return has_fractions() ? __builtin_bit_cast(double, bits - limit) : bits == limit ? inf : -inf;
  }
};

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
    if constexpr (Same<Int, Int64>) {
      // One test covers the usual case: two ints that are far from the limit.
      constexpr Word reach = has_fractions() ? 1ULL << 49 : 1ULL << 61;
      Number sum;
      sum.bits = a.bits + b.bits;
      if (__builtin_expect(((a.bits + reach) | (b.bits + reach)) < 2 * reach, 1)) return sum;
      // Next comes infinity, plus anything but its opposite.
      sum.bits = max<Small>(a.bits, b.bits);
      if (sum.bits == Number(inf).bits && Word(min<Small>(a.bits, b.bits)) != Number(-inf).bits)
        return sum;
    }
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
  if (!has_fractions()) return holds<r, Small>(a.bits, b.bits);
  // This one test passes just ints and infinities, which are in the order of their bits.
  if (__builtin_expect(((a.bits + a.limit) | (b.bits + a.limit)) * 2 < 4 * a.limit, 1))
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
