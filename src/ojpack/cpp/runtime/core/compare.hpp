// Comparisons of any two values. Each type adds an overload of `relate`.
// Integers and texts also have operators of their own, which are all that most programs need.
#pragma once
#include <compare>
#include "basics.hpp"

namespace py {

// A relation is the set of outcomes for which it holds: `<=` is `Below | Equal`.
inline constexpr int Below = 1, Equal = 2, Above = 4;

template <int r> constexpr int mirrored = r % 2 * Above + (r & Equal) + r / Above;

template <int r, class T> PY_INLINE bool holds(const T& a, const T& b) {
  return r == 1 ? a < b : r == 2 ? a == b : r == 3 ? a <= b : r == 4 ? a > b : a >= b;
}

template <int r, class A, class B> PY_INLINE bool compare(const A& a, const B& b) {
  // A long double holds every machine integer and every double exactly.
  // With: double
  if constexpr (Real<A> != Real<B> && std::is_arithmetic_v<A> && std::is_arithmetic_v<B>)
    return holds<r, long double>(a, b);
  else if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B>)
    return holds<r, decltype(a + b)>(a, b);
  else if constexpr (requires { relate<r>(a, b); })
    return relate<r>(a, b);
  else if constexpr (Sum<A>)
    return a.visit([&](const auto& member) { return compare<r>(member, b); });
  else if constexpr (Sum<B>)
    return b.visit([&](const auto& member) { return compare<r>(a, member); });
  else if constexpr (r != Equal)
    raise("TypeError", "comparison not supported between these types", reworded);
  // A closure is held as a value, so nothing tells whether two are one object.
  // With: order:function
  else if constexpr (Same<A, B> && !std::is_empty_v<A>)
    unsupported("a tie that compares two nested functions");
  else {
    // Without this check, a dropped overload would make all values equal.
    static_assert(!Same<A, B> || std::is_empty_v<A>);
    return Same<A, B>;
  }
}

// `a < b` may stand for `(a <=> b) < 0`, which the operators here must leave alone.
template <class T>
concept Value = !Same<T, std::strong_ordering>;

// With: compare relate matches double Number compare:None compare:mixed
PY_INLINE bool operator==(const Value auto& a, const Value auto& b) { return compare<2>(a, b); }
// With: compare relate matches double Number compare:None compare:mixed
PY_INLINE bool operator<(const Value auto& a, const Value auto& b) { return compare<1>(a, b); }
// With: compare relate matches double Number compare:None compare:mixed
PY_INLINE bool operator<=(const Value auto& a, const Value auto& b) { return compare<3>(a, b); }
// With: compare relate matches double Number compare:None compare:mixed
PY_INLINE bool operator>(const Value auto& a, const Value auto& b) { return compare<4>(a, b); }
// With: compare relate matches double Number compare:None compare:mixed
PY_INLINE bool operator>=(const Value auto& a, const Value auto& b) { return compare<6>(a, b); }

bool equal(const auto& a, const auto& b) { return compare<Equal>(a, b); }

// Python's `is`. PyPy compares numbers by their value.
template <class A, class B> bool same(const A& a, const B& b) {
  if constexpr (Sum<A>)
    return a.visit([&](const auto& member) { return same(member, b); });
  else if constexpr (Sum<B>)
    return same(b, a);
  else if constexpr (requires { a.body, b.body; })
    return (void*)a.body == (void*)b.body;
  else if constexpr (Real<A> && Real<B>)
    return !memcmp(&a, &b, sizeof a);
  else
    return Same<A, bool> == Same<B, bool> && Real<A> == Real<B> && a == b;
}

// How containers compare their items: an object, even a NaN, matches itself.
template <class A, class B> inline bool matches(const A& a, const B& b) {
  if constexpr (Sum<A> || Real<A> || requires { a.body; })
    if (same(a, b)) return true;
  return a == b;
}

template <class T> PY_INLINE T min(T a, std::type_identity_t<T> b) { return b < a ? b : a; }
template <class T> PY_INLINE T max(T a, std::type_identity_t<T> b) { return b > a ? b : a; }

}  // namespace py
