// Numbers of more than 4300 digits, converted by halves.
#pragma once
#include "../numbers/powers.hpp"
#include "parsing.hpp"

namespace py {

inline None set_int_max_str_digits(Index limit) {
  if (limit.value && limit.value < 640)
    raise("ValueError", "maxdigits must be 0 or larger than 640", reworded);
  return digit_limit = limit.value ? limit.value : 1LL << 60, none;
}

// `base**288`, its square, and so on, until one has about half of `count` digits.
// Uses: long:% long:*
// Uses: *
struct Squares {
  BigInt powers[32];
  int top = 0;
  Squares(int base, Small count) {
    powers[0] = pow(BigInt(base), BigInt(288));
    for (; 576LL << top < count; ++top) powers[top + 1] = powers[top] * powers[top];
  }
  void add_halves(Buffer& out, const BigInt& x, Small width, int level) const {
    if (level < 0) return put_digits(out, x, width);
    BigInt low, high = divide_digits(x, powers[level], low);
    Small count = 288LL << level;
    if (high || width > count) add_halves(out, high, width - count, level - 1), width = count;
    add_halves(out, low, width, level - 1);
  }
  BigInt join_halves(Span digits, int base, int level) const {
    if (level < 0) return from_digits(digits, base);
    Small cut = max(digits.bytes - (288LL << level), 0);
    return join_halves(digits.part(0, cut), base, level - 1) * powers[level] +
           join_halves(digits.part(cut, digits.bytes), base, level - 1);
  }
};

// With: set_int_max_str_digits
inline void put_many_digits(Buffer& out, const BigInt& x) {
  if (x.box()->used < 50) return put_digits(out, x, 0);
  Squares squares(10, x.box()->used * 193LL / 10);
  squares.add_halves(out, x, 0, squares.top);
}

// With: set_int_max_str_digits
inline BigInt from_many_digits(Span digits, int base) {
  Squares squares(base, digits.bytes);
  return squares.join_halves(digits, base, squares.top);
}

}  // namespace py
