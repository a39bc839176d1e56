// The integers of the first runs: 64 or 128 bits, with a check on every operation.
#pragma once
#include "../core/compare.hpp"

namespace py {

// Thrown when a result needs more bits. The program then runs again with wider integers.
struct Overflow {};

[[noreturn, gnu::cold]] void overflow() { throw Overflow(); }

inline Small shift_count(Small count) {
  if (count < 0) raise("ValueError", "negative shift count");
  return count;
}

PY_INLINE Small floor_remainder(Small a, Small b) {
  if (b > 0) {
    if (__builtin_constant_p(b) && !(b & (b - 1))) return a & (b - 1);
    Small rest = a % b;
    return rest + (rest >> 63 & b);
  }
  if (!b) raise("ZeroDivisionError", "integer modulo by zero");
  Small rest = b == -1 ? 0 : a % b;
  return rest > 0 ? rest + b : rest;
}

PY_INLINE Small floor_quotient(Small a, Small b) {
  // For a negative `a`, `~a` is not negative, and `a // b` is `~(~a // b)`.
  if (b > 0) return Small(Word(a ^ a >> 63) / b) ^ a >> 63;
  if (!b) raise("ZeroDivisionError", "integer division or modulo by zero");
  if (b == -1 && a == 1LL << 63) overflow();
  return a / b - (a % b > 0);
}

// The floor of `a / b`, or the remainder, which has the sign of `b`.
PY_APART Long divide_long(Long a, Long b, bool wants_rest) {
  if (!b) return wants_rest ? floor_remainder(0, 0) : floor_quotient(0, 0);
  if (b == -1 && a == Long(1) << 127) overflow();
  Long quotient = a / b, rest = a - quotient * b;
  bool is_past = rest && (rest < 0) != (b < 0);
  return wants_rest ? rest + (is_past ? b : 0) : quotient - is_past;
}

template <class Bits> struct Fixed {
  static constexpr bool is_integer = true;
  Bits value = 0;
  Fixed() = default;
  constexpr Fixed(Machine auto x) : value(Small(x)) {}
  static Fixed exactly(Long x) {
    if (x != Bits(x)) overflow();
    Fixed made;
    return made.value = x, made;
  }
  bool is_small() const { return value == Small(value); }
  Small clamped() const {
    // With: Int128
    if (__builtin_expect(!is_small(), 0)) return value < 0 ? 1LL << 63 : ~0ULL / 2;
    return value;
  }
  explicit operator bool() const { return value; }
  explicit operator double() const { return value; }
  friend auto operator<=>(Fixed, Fixed) = default;
  PY_INLINE friend Fixed operator+(Fixed a, Fixed b) {
    return __builtin_add_overflow(a.value, b.value, &b.value) ? overflow(), a : b;
  }
  PY_INLINE friend Fixed operator-(Fixed a, Fixed b) {
    return __builtin_sub_overflow(a.value, b.value, &b.value) ? overflow(), a : b;
  }
  PY_INLINE friend Fixed operator*(Fixed a, Fixed b) {
    // With: Int128
    if (sizeof a > 8 && a.is_small() && b.is_small())
      return exactly(Long(Small(a.value)) * Small(b.value));
    return __builtin_mul_overflow(a.value, b.value, &b.value) ? overflow(), a : b;
  }
  PY_INLINE friend Fixed operator%(Fixed a, Fixed b) {
    // With: Int128
    if (!a.is_small() || !b.is_small()) return exactly(divide_long(a.value, b.value, true));
    return floor_remainder(a.value, b.value);
  }
  Fixed operator-() const { return 0 - *this; }
  Fixed operator~() const { return exactly(~value); }
  friend Fixed operator&(Fixed a, Fixed b) { return a.value &= b.value, a; }
  friend Fixed operator|(Fixed a, Fixed b) { return a.value |= b.value, a; }
  friend Fixed operator^(Fixed a, Fixed b) { return a.value ^= b.value, a; }
  PY_INLINE friend Fixed operator<<(Fixed a, Fixed b) {
    Word count = b.clamped();
    if (count >= 8 * sizeof a) return shift_count(count) && a ? overflow(), a : a;
    b.value = a.value << count;
    return b.value >> count != a.value ? overflow(), a : b;
  }
  PY_INLINE friend Fixed operator>>(Fixed a, Fixed b) {
    Word count = b.clamped();
    return a.value >>= count >= 8 * sizeof a ? shift_count(count), 8 * sizeof a - 1 : count, a;
  }
};

using Int64 = Fixed<Small>;
using Int128 = Fixed<Long>;

// With: compare
template <int r> bool relate(Int64 a, Int64 b) { return holds<r>(a.value, b.value); }

// With: compare
template <int r> bool relate(Int128 a, Int128 b) { return holds<r>(a.value, b.value); }

PY_INLINE Int64 floordiv(Int64 a, Int64 b) { return floor_quotient(a.value, b.value); }

PY_INLINE Int128 floordiv(Int128 a, Int128 b) {
  if (a.is_small() && b.is_small() && b.value > 0) return floor_quotient(a.value, b.value);
  return a.exactly(divide_long(a.value, b.value, false));
}

template <class Bits> Small bit_length(Fixed<Bits> x) {
  LongWord size = x.value < 0 ? -LongWord(x.value) : x.value;
  return size >> 64 ? 128 - __builtin_clzll(size >> 64) : size ? 64 - __builtin_clzll(size) : 0;
}

template <class Bits> Small bit_count(Fixed<Bits> x) {
  LongWord size = x.value < 0 ? -LongWord(x.value) : x.value;
  return __builtin_popcountll(size) + __builtin_popcountll(size >> 64);
}

void operator+=(auto& a, const auto& b) { a = a + b; }
void operator-=(auto& a, const auto& b) { a = a - b; }
// Uses: *
void operator*=(auto& a, const auto& b) { a = a * b; }
// Uses: %
void operator%=(auto& a, const auto& b) { a = a % b; }
// Uses: &
void operator&=(auto& a, const auto& b) { a = a & b; }
// Uses: |
void operator|=(auto& a, const auto& b) { a = a | b; }
// Uses: ^
void operator^=(auto& a, const auto& b) { a = a ^ b; }
// Uses: <<
void operator<<=(auto& a, const auto& b) { a = a << b; }
// Uses: >>
void operator>>=(auto& a, const auto& b) { a = a >> b; }

}  // namespace py
