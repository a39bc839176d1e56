// `math`: the functions of integers. Also integers as bytes.
#pragma once
#include "../numbers/powers.hpp"
#include "../text/formatting.hpp"

namespace py {

// Stein's algorithm, which needs no division.
inline Word word_gcd(Word a, Word b) {
  if (!a || !b) return a | b;
  int twos = __builtin_ctzll(a | b);
  for (a >>= __builtin_ctzll(a), b >>= __builtin_ctzll(b); a != b;) {
    int zeros = __builtin_ctzll(a - b);
    Word gap = a > b ? a - b : b - a;
    b = a > b ? b : a, a = gap >> zeros;
  }
  return a << twos;
}

// Lehmer's step: Euclid's quotients are found from the top bits, and applied all at once.
// Uses: * % long:%
inline void shorten_pair(BigInt& a, BigInt& b) {
  Small shift = max(bit_length(a) - 61, 0), p = 1, q = 0, r = 0, s = 1;
  Small x = shift_right(a, shift).clamped(), y = shift_right(b, shift).clamped();
  for (Small times; y + r > 0 && y + s > 0 && (times = (x + p) / (y + r)) == (x + q) / (y + s);) {
    p = std::exchange(r, p - times * r);
    q = std::exchange(s, q - times * s);
    x = std::exchange(y, x - times * y);
  }
  BigInt larger = q ? a * p + b * q : b;
  b = q ? a * r + b * s : a % b;
  a = larger;
}

template <class Int> Int gcd(Int a, Int b) {
  a = abs(a), b = abs(b);
  if constexpr (Same<Int, BigInt>) {
    if (a < b) std::swap(a, b);
    while (b && !a.is_small()) shorten_pair(a, b);
    if (!b) return a;
  }
  // With: Int128
  while (b && !(a.is_small() && b.is_small())) a = std::exchange(b, a % b);
  // With: Int128
  if (!b) return a;
  return word_gcd(a.clamped(), b.clamped());
}

template <class Int> Int lcm(const Int& a, const Int& b) {
  return a && b ? abs(floordiv(a, gcd(a, b)) * b) : Int(0);
}

template <class Int, class Items> Int gcd_of(const Items& items) {
  Int total = 0;
  for (auto&& item : items) total = gcd(total, item);
  return total;
}

template <class Int, class Items> Int lcm_of(const Items& items) {
  Int total = 1;
  for (auto&& item : items) total = lcm(total, item);
  return total;
}

template <class Int> Int isqrt(const Int& x) {
  if (x < 0) raise("ValueError", "isqrt() argument must be nonnegative");
  if (x.is_small()) {
    Word root = __builtin_sqrt(x.clamped());
    return root - (root * root > Word(x.clamped()));
  }
  // One step of Newton's method from the root of the top half is at most one too large.
  Small shift = (bit_length(x) - 1) / 4;
  Int rough = isqrt(x >> 2 * shift),
      root = (rough << (shift - 1)) + floordiv(x >> (shift + 1), rough);
  while (root * root > x) root = root - 1;
  return root;
}

// The product of the `count` integers from `low` on, by halves so that the factors are alike.
// Uses: long:*
template <class Int> Int rising(const Int& low, Small count) {
  if (count < 2) return count ? low : Int(1);
  return rising(low, count / 2) * rising(low + count / 2, count - count / 2);
}

template <class Int> Int factorial(Index n) {
  if (n.value < 0) raise("ValueError", "x must be >= 0");
  return rising(Int(1), n);
}

template <class Int> Int perm(const Int& n, const Int& k) {
  if (n < 0) raise("ValueError", "n must be a non-negative integer");
  if (k < 0) raise("ValueError", "k must be a non-negative integer");
  return k > n ? Int(0) : rising(n - k + 1, k.clamped());
}

template <class Int> Int comb(const Int& n, Int k) {
  if (n < 0 || k < 0 || k > n) return perm(n, k);
  k = min(k, n - k);
  if (k > 33 || !Same<Int, Int64>) return floordiv(perm(n, k), rising(Int(1), k.clamped()));
  Int total = 1;
  for (Small i = 1; i <= k; ++i)
    total = Int::exactly(Long(total.clamped()) * (n.clamped() - i + 1) / i);
  return total;
}

// Uses: compare:str takes:str
inline bool is_big_endian(const Str& order) {
  if (order != Str("big") && order != Str("little"))
    raise("ValueError", "byteorder must be either 'little' or 'big'", reworded);
  return order == Str("big");
}

template <class Int> Bytes to_bytes(const Int& x, Index length, const Str& order, bool is_signed) {
  if (length.value < 0) raise("ValueError", "length argument must be non-negative", reworded);
  if (x < 0 && !is_signed) raise("OverflowError", "can't convert negative int to unsigned");
  BigInt size = widened(x < 0 ? -1 - x : x);
  if (x && bit_length(size) + is_signed > 8 * length.value)
    raise("OverflowError", "int too big to convert");
  Digits a = size;
  Buffer out;
  for (Small i = 0; i < length.value; ++i) out.push(a[i / 8] / (1ULL << i % 8 * 8) ^ -(x < 0));
  return Bytes(out).slice(none, none, is_big_endian(order) ? -1 : 1);
}

template <class Int> Int from_bytes(const Bytes& given, const Str& order, bool is_signed) {
  Bytes bytes = given.slice(none, none, is_big_endian(order) ? -1 : 1);
  Limbs* limbs = BigInt::blank(bytes.size() / 8 + 1, false);
  limbs->data()[limbs->used - 1] = 0;
  memcpy(limbs->data(), bytes.span().data, bytes.size());
  BigInt x = BigInt::trimmed(limbs);
  return narrowed<Int>(
      is_signed && bytes && bytes[-1] > 127 ? x - shift_left(BigInt(1), 8 * bytes.size()) : x);
}

}  // namespace py
