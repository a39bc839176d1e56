// Shifts and bitwise operations on integers of any size.
#pragma once
#include "bigint.hpp"

namespace py {

PY_APART BigInt shift_left(const Digits& a, Small count) {
  if (!a.used) return 0;
  Small whole = count / 64, part = count % 64;
  Limbs* result = BigInt::blank(a.used + whole + 1, a.negative);
  Word *out = result->data() + whole, below = 0;
  memset(result->data(), 0, whole * 8);
  for (int i = 0, used = a.used; i <= used; ++i) {
    Word digit = a[i];
    out[i] = digit << part | below >> 1 >> (63 - part);
    below = digit;
  }
  return BigInt::trimmed(result);
}

// Of the size of `a`: the sign is dropped.
PY_APART BigInt shift_right(const Digits& a, Small count) {
  Small whole = count / 64, part = count % 64, used = a.used - whole;
  if (used <= 0) return 0;
  Limbs* result = BigInt::blank(used, false);
  Word *out = result->data(), above = 0;
  for (const Word* in = a.data + whole; used--; above = in[used])
    out[used] = in[used] >> part | above << 1 << (63 - part);
  return BigInt::trimmed(result);
}

inline BigInt operator<<(const BigInt& a, const BigInt& b) {
  Small count = shift_count(b.clamped());
  if (a.is_small() && count < 63 && a.word << count >> count == a.word)
    return BigInt::tagged(a.word << count);
  return shift_left(a, count);
}

PY_APART BigInt floor_shift(const BigInt& a, Small count) {
  return a.box()->negative ? -1 - shift_right(a + 1, count) : shift_right(a, count);
}

inline BigInt operator>>(const BigInt& a, const BigInt& b) {
  Small count = shift_count(b.clamped());
  return a.is_small() ? BigInt::tagged(a.word >> min(count, 63) & -2) : floor_shift(a, count);
}

// A negative number acts as the complement of `-1 - x`, which is not negative.
template <class F> PY_APART BigInt bitwise(const BigInt& x, const BigInt& y, F f) {
  Word flip_a = x.clamped() >> 63, flip_b = y.clamped() >> 63, flip = f(flip_a, flip_b);
  BigInt above_x = flip_a ? x + 1 : 0, above_y = flip_b ? y + 1 : 0;
  Digits a = flip_a ? above_x : x, b = flip_b ? above_y : y;
  // Past the shorter number, `&` gives only zeros.
  int shared = min(a.used, b.used), used = max(a.used, b.used);
  if (flip == (a.used < b.used ? f(flip_a, ~flip_b) : f(~flip_a, flip_b))) used = shared;
  Limbs* limbs = BigInt::blank(used, false);
  Word* out = limbs->data();
  int i = 0;
  typedef Word Pair __attribute__((vector_size(16), aligned(8), may_alias));
  for (const Word *p = a.data, *q = b.data; i + 1 < shared; i += 2)
    *(Pair*)(out + i) = f(*(Pair*)(p + i) ^ flip_a, *(Pair*)(q + i) ^ flip_b) ^ flip;
  for (; i < used; ++i) out[i] = f(a[i] ^ flip_a, b[i] ^ flip_b) ^ flip;
  return flip ? -1 - BigInt::trimmed(limbs) : BigInt::trimmed(limbs);
}

inline BigInt operator&(const BigInt& a, const BigInt& b) {
  if (both_small(a, b)) return BigInt::tagged(a.word & b.word);
  return bitwise(a, b, [](auto x, auto y) { return x & y; });
}

inline BigInt operator|(const BigInt& a, const BigInt& b) {
  if (both_small(a, b)) return BigInt::tagged(a.word | b.word);
  return bitwise(a, b, [](auto x, auto y) { return x | y; });
}

inline BigInt operator^(const BigInt& a, const BigInt& b) {
  if (both_small(a, b)) return BigInt::tagged(a.word ^ b.word);
  return bitwise(a, b, [](auto x, auto y) { return x ^ y; });
}

inline Small bit_length(const BigInt& x) {
  Digits a = x;
  return a.used ? 64LL * a.used - __builtin_clzll(a.data[a.used - 1]) : 0;
}

inline Small bit_count(const BigInt& x) {
  Digits a = x;
  Small total = 0;
  for (int i = 0; i < a.used; ++i) total += __builtin_popcountll(a.data[i]);
  return total;
}

}  // namespace py
