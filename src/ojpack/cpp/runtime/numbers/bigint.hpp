// Integers of any size: their form, comparison, addition and subtraction.
#pragma once
#include "../core/memory.hpp"
#include "fixed.hpp"

namespace py {

// The sign and the 64-bit digits of a big integer. The digits follow, the lowest first.
struct Limbs {
  unsigned refs, capacity;
  int used;
  bool negative;
  Word* data() { return (Word*)(this + 1); }
};

// An even word is twice the value. A value that fits in 63 bits always has that form.
struct BigInt : Tagged<Limbs, Small> {
  static constexpr bool is_integer = true;
  BigInt() = default;
  PY_INLINE BigInt(Machine auto x) {
    word = Word(x) * 2;
    if (word >> 1 != Small(x)) *this = exactly(Small(x));
  }
  static BigInt tagged(Small word) {
    BigInt x;
    return x.word = word, std::move(x);
  }
  // Room for `count` digits, to be written and then passed to `trimmed`.
  static Limbs* blank(Small count, bool negative) {
    if (count >> 28) raise("MemoryError", "");
    unsigned bytes = 16 + 8 * count;
    return ::new (allocate(bytes)) Limbs{1, bytes, int(count), negative};
  }
  static BigInt trimmed(Limbs* limbs) {
    int& used = limbs->used;
    while (used && !limbs->data()[used - 1]) --used;
    Word low = used ? *limbs->data() : 0, sign = limbs->negative;
    if (used > 1 || low >= (1ULL << 62) + sign) return tagged(Small(limbs) + 1);
    return drop(limbs), tagged(sign ? -2 * low : 2 * low);
  }
  PY_APART static BigInt exactly(Long x) {
    Limbs* limbs = blank(2, x < 0);
    LongWord size = x < 0 ? -LongWord(x) : x;
    return memcpy(limbs->data(), &size, 16), trimmed(limbs);
  }
  Small clamped() const { return is_small() ? word >> 1 : (box()->negative ? -1LL : 1) << 62; }
  explicit operator double() const;
};

PY_INLINE bool both_small(const BigInt& a, const BigInt& b) {
  return __builtin_expect(!((a.word | b.word) & 1), 1);
}

// A view of the digits of any BigInt, or of a run of those digits. It is never copied.
struct Digits {
  Word only;
  const Word* data = &only;
  int used;
  bool negative;
  Digits(const BigInt& x) {
    if (x.is_small())
      only = llabs(x.word >> 1), used = !!only, negative = x.word < 0;
    else
      data = x.box()->data(), used = x.box()->used, negative = x.box()->negative;
  }
  // With: add_product_by_halves long_division
  Digits(const Digits& x, int from, int to)
      : data(x.data + min(from, x.used)), used(max(min(to, x.used) - from, 0)), negative(false) {
    while (used && !data[used - 1]) --used;
  }
  Word operator[](Small i) const { return i < used ? data[i] : 0; }
};

int compare_digits(const Digits& a, const Digits& b) {
  int i = max(a.used, b.used);
  while (i && a[i - 1] == b[i - 1]) --i;
  return !i ? 0 : a[i - 1] < b[i - 1] ? -1 : 1;
}

PY_APART int compare_big(const BigInt& x, const BigInt& y) {
  Digits a = x, b = y;
  return (a.negative ? -1 : 1) * (a.negative == b.negative ? compare_digits(a, b) : 1);
}

inline auto operator<=>(const BigInt& a, const BigInt& b) {
  return both_small(a, b) ? a.word <=> b.word : compare_big(a, b) <=> 0;
}

inline bool operator==(const BigInt& a, const BigInt& b) {
  return a.word & b.word & 1 ? !compare_big(a, b) : a.word == b.word;
}

// With: compare
template <int r> PY_INLINE bool relate(const BigInt& a, const BigInt& b) { return holds<r>(a, b); }

// The sum of the sizes of `a` and `b`, or their difference; then negated if `negative`.
inline BigInt add_digits(const Digits& a, const Digits& b, bool subtract, bool negative) {
  if (compare_digits(a, b) < 0) return add_digits(b, a, subtract, negative != subtract);
  Limbs* result = BigInt::blank(a.used + 1, negative);
  // Subtracting is adding the complement and one.
  Word flip = -Word(subtract), carry = subtract, *out = result->data();
  const Word *p = a.data, *q = b.data;
  for (Small i = 0, used = a.used, shared = b.used; i < used; ++i) {
    Word sum, next = __builtin_add_overflow(p[i], i < shared ? q[i] ^ flip : flip, &sum);
    // A branch that is hardly ever taken keeps each carry independent of the one before.
    if (__builtin_expect_with_probability(!(out[i] = sum + carry), 1, 0)) next |= carry;
    carry = next;
  }
  out[a.used] = carry - subtract;
  return BigInt::trimmed(result);
}

PY_APART BigInt add_big(const BigInt& x, const BigInt& y, bool subtract) {
  Digits a = x, b = y;
  return add_digits(a, b, (a.negative != b.negative) != subtract, a.negative);
}

inline BigInt operator+(const BigInt& a, const BigInt& b) {
  Small sum;
  if (both_small(a, b) && !__builtin_add_overflow(a.word, b.word, &sum)) return a.tagged(sum);
  return add_big(a, b, false);
}

inline BigInt operator-(const BigInt& a, const BigInt& b) {
  Small rest;
  if (both_small(a, b) && !__builtin_sub_overflow(a.word, b.word, &rest)) return a.tagged(rest);
  return add_big(a, b, true);
}

inline BigInt operator-(const BigInt& a) { return 0 - a; }
inline BigInt operator~(const BigInt& a) { return -1 - a; }

inline const BigInt& widened(const BigInt& x) { return x; }

template <class Bits> BigInt widened(Fixed<Bits> x) {
  return x.is_small() ? x.clamped() : BigInt::exactly(x.value);
}

// The size of `a`, divided by `divisor`.
BigInt divide_by_digit(const Digits& a, Word divisor, Word& rest) {
  Limbs* quotient = BigInt::blank(a.used, false);
  rest = 0;
  for (int i = a.used; i--;) {
    Word digit = quotient->data()[i] = (LongWord(rest) << 64 | a.data[i]) / divisor;
    rest = a.data[i] - digit * divisor;
  }
  return BigInt::trimmed(quotient);
}

}  // namespace py
