// `math`: the functions of floats.
#pragma once
#include <math.h>

#include "../containers/list.hpp"
#include "../numbers/floats.hpp"

namespace py {

// Python raises where C gives a NaN or an infinity for an argument that is neither.
inline double checked(double result, double x, bool can_overflow = false) {
  if (is_finite(result) || x != x || (result == result && !is_finite(x))) return result;
  if (can_overflow && result == result) raise("OverflowError", "math range error");
  raise("ValueError", "math domain error");
}

// Hides a constant from the compiler, whose own arithmetic may round otherwise than libm's.
inline double opaque(double x) {
  volatile double hidden = x;
  return hidden;
}

inline double apply(double (*f)(double), double x, bool can_overflow = false) {
  return checked(f(opaque(x)), x, can_overflow);
}

inline double sqrt(double x) {
  if (x < 0) raise("ValueError", "math domain error");
  return __builtin_sqrt(x);
}

// PyPy's own log2, which differs from libm's in the last digit.
inline double binary_log(double x) {
  if (!is_finite(x) || x <= 0) return ::log(x);
  int exponent;
  double mantissa = __builtin_frexp(x, &exponent);
  return ::log(x >= 1 ? 2 * mantissa : mantissa) / 0.6931471805599453 + (exponent - (x >= 1));
}

template <class T> double logarithm(double (*f)(double), const T& x) {
  if constexpr (Same<T, BigInt>)
    if (!is_finite(approximate(x)) && x > 0) {
      // PyPy takes the top two of its 63-bit digits.
      Small below = (bit_length(x) - 1) / 63 - 1;
      BigInt high = shift_right(x, 63 * below + 63),
             low = shift_right(x, 63 * below) - shift_left(high, 63);
      return f(approximate(high) * 0x1p63 + approximate(low)) + double(below) * 63 * f(2);
    }
  return apply(f, double(x));
}

template <class T> double log(const T& x) { return logarithm(::log, x); }
template <class T> double log2(const T& x) { return logarithm(&binary_log, x); }
template <class T> double log10(const T& x) { return logarithm(::log10, x); }

template <class T> double log(const T& x, double base) {
  if (base <= 0) raise("ValueError", "math domain error");
  return base == 2 ? log2(x) : base == 10 ? log10(x) : log(x) / log(base);
}

inline double atan2(double y, double x) { return ::atan2(opaque(y), x); }

inline double math_pow(double a, double b) {
  double x = __builtin_pow(a, opaque(b));
  return is_finite(a) && is_finite(b) ? checked(b == 2 ? a * a : x, a, a != 0) : x;
}

inline double fmod(double a, double b) { return b != b ? b : checked(__builtin_fmod(a, b), a); }

inline bool isclose(double a, double b, double relative, double absolute) {
  if (relative < 0 || absolute < 0)
    raise("ValueError", "tolerances must be non-negative", reworded);
  if (a == b || !is_finite(a) || !is_finite(b)) return a == b;
  return abs(a - b) <= abs(relative * a) || abs(a - b) <= abs(relative * b) ||
         abs(a - b) <= absolute;
}

template <class Int> Tuple<double, Int> frexp(double x) {
  int exponent = 0;
  double mantissa = is_finite(x) ? __builtin_frexp(x, &exponent) : x;
  return {mantissa, exponent};
}

inline double ldexp(double x, Index exponent) {
  return checked(__builtin_ldexp(x, max<Small>(min<Small>(exponent, 9999), -9999)), x, true);
}

inline Tuple<double, double> modf(double x) {
  double whole, fraction = __builtin_modf(x, &whole);
  return {fraction, whole};
}

// Shewchuk's exact sum: the partial sums do not overlap, and grow in size.
template <class Items> double fsum(const Items& items) {
  Vector<double> partials;
  double special = 0;
  for (auto&& item : items) {
    double x = convert<double>(item);
    if (!is_finite(x)) {
      if (special == -x) raise("ValueError", "-inf + inf in fsum", reworded);
      special += x;
      continue;
    }
    unsigned kept = 0;
    for (unsigned i = 0; i < partials.used; ++i) {
      double y = partials.data[i], high = x + y,
             low = abs(x) < abs(y) ? x - (high - y) : y - (high - x);
      if (low != 0) partials.data[kept++] = low;
      x = high;
    }
    if (!is_finite(x)) raise("OverflowError", "intermediate overflow in fsum", reworded);
    partials.used = kept;
    if (x != 0) partials.push(x);
  }
  if (special != 0) return special;
  double high = 0, low = 0;
  while (partials.used && low == 0) {
    double x = high, y = partials.data[--partials.used];
    high = x + y, low = y - (high - x);
  }
  // A tie is broken by the sign of the next partial sum.
  if (partials.used && (low < 0) == (partials.data[partials.used - 1] < 0) &&
      high + 2 * low - high == 2 * low)
    high += 2 * low;
  return high;
}

// `hypot`. The squares are scaled, and summed with their rounding errors, as PyPy does.
template <class Sides = std::initializer_list<double>> double norm(const Sides& sides) {
  double largest = 0, total = 1, errors = 0;
  bool has_nan = false;
  for (double x : sides) largest = max(largest, abs(x)), has_nan |= x != x;
  if (has_nan && largest != inf) return nan;
  if (largest == 0 || largest == inf || sides.size() == 1) return largest;
  int exponent;
  __builtin_frexp(largest, &exponent);
  auto add_square = [&](double x, double sign) {
    double square = x * x * sign, sum = total + square;
    errors += __builtin_fma(x * sign, x, -square) + ((total - sum) + square);
    total = sum;
  };
  for (double x : sides) add_square(__builtin_ldexp(x, -exponent), 1);
  double root = __builtin_sqrt(total - 1 + errors);
  add_square(root, -1);
  return __builtin_ldexp(root + (total - 1 + errors) / (2 * root), exponent);
}

template <class A, class B> double dist(const A& p, const B& q) {
  auto sides = list<double>(), others = list<double>();
  for (auto&& x : p) sides.append(convert<double>(x));
  for (auto&& x : q) others.append(convert<double>(x));
  if (sides.size() != others.size())
    raise("ValueError", "both points must have the same number of dimensions", reworded);
  for (Small i = 0; i < sides.size(); ++i) sides[i] -= others[i];
  return norm(sides);
}

}  // namespace py
