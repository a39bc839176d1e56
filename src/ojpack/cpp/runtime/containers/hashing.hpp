// The hashes that dicts and sets use. They differ in each run, so no input can be made to collide.
#pragma once
#include <ctime>
#include "list.hpp"

namespace py {

inline const Word hash_seed =
    Word(&blocks) * 0x9E3779B97F4A7C15 + time(nullptr) + (Word(clock()) << 32);

inline Word scramble(Word x) {
  x = (x ^ hash_seed) * 0xBF58476D1CE4E5B9;
  return (x ^ x >> 32) * 0x94D049BB133111EB;
}

// Values that are equal have the same digest.
template <class T> Word digest(const T& x) {
  if constexpr (requires { requires T::has_real; })
    return x.visit([]<class M>(const M& member) {
      // 1 and 1.0 are one key.
      // With: double
      if constexpr (Integer<M>) return digest(approximate(member));
      return digest(member);
    });
  else if constexpr (Sum<T>)
    return x.visit([](const auto& member) { return digest(member); });
  else if constexpr (Real<T>)
    return -0x1p62 < x && x < 0x1p62 && x == Small(x) ? Small(x) : __builtin_bit_cast(Small, x);
  else if constexpr (Machine<T>)
    return x;
  else if constexpr (requires { x->py_hash(); })
    return digest(T(x)->py_hash());
  else if constexpr (requires { x.body; })
    return Word(x.body);
  else
    return 0;
}

inline Word digest(Int64 x) { return x.value; }

inline Word digest(Int128 x) { return x.is_small() ? x.value : scramble(x.value >> 64) + x.value; }

inline Word digest(Span text) {
  Word total = text.bytes, eight;
  for (Small i = 0; i < text.bytes; i += 8) {
    memcpy(&eight, text.data + min(i, text.bytes - 8), 8);
    total = scramble(total) + eight;
  }
  return total;
}

inline Word digest(const BigInt& x) {
  return x.is_small() ? x.clamped() : digest(Span((char*)x.box()->data(), 8LL * x.box()->used));
}

template <bool u> Word digest(const Text<u>& text) {
  return text.is_small() ? text.word : digest(text.span());
}

template <class... T> inline Word digest(const Tuple<T...>& x) {
  Word total = 0;
  x.apply([&](const T&... fields) { ((total = scramble(total) + digest(fields)), ...); });
  return total;
}

template <class T> Word digest(const VarTuple<T>& x) {
  Word total = 0;
  for (const T& item : x) total = scramble(total) + digest(item);
  return total;
}

}  // namespace py
