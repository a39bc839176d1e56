// Multiplication and division of integers of any size.
#pragma once
#include "bigint_bits.hpp"

namespace py {

// Adds `a * factor` to the `count` digits at `out`, and returns the digit carried out.
inline Word add_multiple(Word* out, const Word* a, int count, Word factor) {
  Word carry = 0;
  for (int i = 0; i < count; ++i) {
    LongWord sum = LongWord(a[i]) * factor + out[i] + carry;
    out[i] = sum, carry = sum >> 64;
  }
  return carry;
}

// Adds `x`, shifted left by `place` digits, to a result that has room for the sum.
inline void add_at(Limbs* result, int place, const Digits& x) {
  Word* out = result->data() + place;
  Word carry = add_multiple(out, x.data, x.used, 1);
  for (out += x.used; carry; ++out) carry = !++*out;
}

// With: add_product_by_halves
inline BigInt multiply_digits(const Digits& a, const Digits& b);

// Karatsuba's method: three products of halves in place of four.
inline void add_product_by_halves(Limbs* result, const Digits& a, const Digits& b) {
  int half = (a.used + 1) / 2;
  Digits a0(a, 0, half), a1(a, half, a.used), b0(b, 0, half), b1(b, half, b.used);
  BigInt low = multiply_digits(a0, b0), high = multiply_digits(a1, b1);
  add_at(result, 0, low);
  add_at(result, 2 * half, high);
  if (b1.used)
    add_at(result, half,
           multiply_digits(add_digits(a0, a1, 0, 0), add_digits(b0, b1, 0, 0)) - low - high);
  else
    add_at(result, half, multiply_digits(a1, b0));
}

inline BigInt multiply_digits(const Digits& a, const Digits& b) {
  if (a.used < b.used) return multiply_digits(b, a);
  Limbs* result = BigInt::blank(a.used + b.used, a.negative != b.negative);
  Word* out = (Word*)memset(result->data(), 0, 8LL * result->used);
  // With: long:*
  if (b.used >= 48) return add_product_by_halves(result, a, b), BigInt::trimmed(result);
  for (int i = 0; i < b.used; ++i)
    out[i + a.used] = add_multiple(out + i, a.data, a.used, b.data[i]);
  return BigInt::trimmed(result);
}

PY_APART BigInt multiply_big(const BigInt& a, const BigInt& b) { return multiply_digits(a, b); }

inline BigInt operator*(const BigInt& a, const BigInt& b) {
  Small product;
  if (both_small(a, b) && !__builtin_mul_overflow(a.word, b.word >> 1, &product))
    return a.tagged(product);
  return multiply_big(a, b);
}

// With: divide_by_halves
inline BigInt divide_digits(const Digits& a, const Digits& b, BigInt& rest);

// For huge numbers. Each half needs less long division, and Karatsuba does the rest.
// Uses: long:*
inline BigInt divide_by_halves(const Digits& a, const Digits& b, BigInt& rest) {
  int extra = a.used - b.used, half = extra / 2;
  if (int cut = b.used - extra - 2; cut > 0) {
    // The top digits decide the quotient, which comes out at most one too large.
    BigInt quotient = divide_digits(Digits(a, cut, a.used), Digits(b, cut, b.used), rest);
    rest = add_digits(shift_left(rest, 64LL * cut), Digits(a, 0, cut), 0, 0) -
           multiply_digits(quotient, Digits(b, 0, cut));
    if (rest >= 0) return quotient;
    return rest = add_digits(b, rest, true, false), quotient - 1;
  }
  BigInt high = divide_digits(Digits(a, half, a.used), b, rest);
  BigInt lower = add_digits(shift_left(rest, 64LL * half), Digits(a, 0, half), 0, 0);
  return shift_left(high, 64LL * half) + divide_digits(lower, b, rest);
}

// Long division, Knuth's algorithm D, of sizes. `y` has two digits or more, and no more than `x`.
inline BigInt long_division(const Digits& x, const Digits& y, BigInt& rest) {
  // Only these make such numbers in less time than dividing them takes.
  // With: power << rising set_int_max_str_digits parse_in_base from_bytes getrandbits
  if (y.used > 80 && x.used > y.used + 80) return divide_by_halves(x, y, rest);
  int count = y.used;
  Word scale = 1ULL << __builtin_clzll(y.data[count - 1]);
  BigInt factor = BigInt::exactly(scale), dividend = multiply_digits(x, factor),
         divisor = multiply_digits(y, factor);
  Word *u = dividend.box()->data(), *v = divisor.box()->data(), nothing;
  Limbs* quotient = BigInt::blank(x.used - count + 1, false);
  // On the complement of the dividend, subtracting a multiple is adding it.
  for (int i = 0; i <= x.used; ++i) u[i] = ~u[i];
  for (int i = x.used - count; i >= 0; --i) {
    Word& top = u[i + count];
    Word guess =
        ~top < v[count - 1] ? ~(LongWord(top) << 64 | u[i + count - 1]) / v[count - 1] : -1;
    // The guess is at most two too large.
    for (top += add_multiple(u + i, v, count, guess); ~top; --guess) {
      Word borrow = 0;
      for (int j = 0; j < count; ++j) {
        LongWord digit = LongWord(u[i + j]) - v[j] - borrow;
        u[i + j] = digit, borrow = digit >> 127;
      }
      top -= borrow;
    }
    quotient->data()[i] = guess;
  }
  for (int i = 0; i <= x.used; ++i) u[i] = ~u[i];
  rest = divide_by_digit(Digits(dividend, 0, count), scale, nothing);
  return BigInt::trimmed(quotient);
}

// Divides the sizes of `a` and `b`.
inline BigInt divide_digits(const Digits& a, const Digits& b, BigInt& rest) {
  // Without this line, the shaker has seen that every divisor is a machine integer.
  // With: long:%
  if (b.used > 1)
    return a.used < b.used ? rest = add_digits(a, BigInt(), 0, 0), 0 : long_division(a, b, rest);
  Word left;
  BigInt quotient = divide_by_digit(a, b.data[0], left);
  return rest = BigInt::exactly(left), quotient;
}

// The floor of `a / b`. The remainder has the sign of `b`.
PY_APART BigInt divide_big(const BigInt& a, const BigInt& b, BigInt& rest) {
  if (!b) raise("ZeroDivisionError", "integer division or modulo by zero");
  BigInt quotient = divide_digits(a, b, rest);
  if (a < 0) rest = -rest;
  if ((a < 0) == (b < 0)) return quotient;
  return rest ? rest = rest + b, -1 - quotient : -quotient;
}

inline BigInt operator%(const BigInt& a, const BigInt& b) {
  if (both_small(a, b)) return a.tagged(floor_remainder(a.word >> 1, b.word >> 1) * 2);
  BigInt rest;
  return divide_big(a, b, rest), rest;
}

inline BigInt floordiv(const BigInt& a, const BigInt& b) {
  if (both_small(a, b)) return floor_quotient(a.word >> 1, b.word >> 1);
  BigInt rest;
  return divide_big(a, b, rest);
}

}  // namespace py
