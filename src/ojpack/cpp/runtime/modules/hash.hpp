// `hash`, which gives PyPy's values for numbers and for tuples of them.
#pragma once
#include "../containers/set.hpp"
#include "../numbers/floats.hpp"

namespace py {

// A number's hash is its value modulo 2**61 - 1, with its sign, and never -1.
inline Small signed_hash(LongWord size, bool is_negative) {
  Small rest = size % ((1ULL << 61) - 1);
  return !is_negative ? rest : rest == 1 ? -2 : -rest;
}

template <class T> Small hash(const T& x) {
  if constexpr (Sum<T>) {
    return x.visit([](const auto& member) { return hash(member); });
  } else if constexpr (Machine<T> || Same<T, Int64>) {
    Long value = Index(x).value;
    return signed_hash(value < 0 ? -value : value, value < 0);
  } else if constexpr (Integer<T>) {
    BigInt whole = widened(x);
    Digits a = whole;
    Word rest = 0;
    for (int i = a.used; i--;) rest = signed_hash(LongWord(rest) << 64 | a.data[i], false);
    return signed_hash(rest, a.negative);
  } else if constexpr (Real<T>) {
    if (!__builtin_isfinite(x)) return x != x ? 0 : x > 0 ? 314159 : -314159;
    int exponent;
    Word mantissa = __builtin_frexp(__builtin_fabs(x), &exponent) * 0x1p53;
    return signed_hash(LongWord(mantissa) << floor_remainder(exponent - 53, 61), x < 0);
  } else if constexpr (requires { x->py_hash(); }) {
    auto result = T(x)->py_hash();
    return result == Index(result).value && result != -1 ? Index(result).value : hash(result);
  } else if constexpr (
      requires { x.apply([](const auto&...) {}); } || requires { x.add_copies(0, 0, 0); }) {
    // xxHash, as Python mixes the items of a tuple.
    Word total = 2870177450012600261;
    auto add = [&](const auto& item) {
      total += hash(item) * 14029467366897019727ULL;
      total = (total << 31 | total >> 33) * 11400714785074694791ULL;
    };
    if constexpr (requires { x.body; })
      for (auto&& item : x) add(item);
    else
      x.apply([&](const auto&... fields) { (add(fields), ...); });
    total += x.size() ^ 2870177450012600261 ^ 3527539;
    return total == ~0ULL ? 1546275796 : total;
  } else if constexpr (requires { x.issubset(x); }) {
    Word total = 1927868237 * (x.size() + 1);
    for (auto&& item : x) {
      Word h = hash(item);
      total ^= (h ^ h << 16 ^ 89869747) * 3644798167;
    }
    total = (total ^ total >> 11 ^ total >> 25) * 69069 + 907133923;
    return total == ~0ULL ? 590923713 : total;
  } else {
    // Python's hashes of text and of objects differ from run to run too.
    return scramble(digest(x)) / 2;
  }
}

// `id`
template <class T> Small address(const T& x) {
  if constexpr (Sum<T>)
    return x.visit([](const auto& member) { return address(member); });
  else if constexpr (requires { x.body; })
    return Small(x.body);
  else
    unsupported("id() of a number, a text or a tuple");
}

}  // namespace py
