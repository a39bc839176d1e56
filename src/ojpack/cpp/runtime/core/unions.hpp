// Values of several types, and conversions between types.
#pragma once
#include "compare.hpp"

namespace py {

template <class To, class From> To convert(const From& x);

// Whether a From can become a To, other than through a union. Containers overload `rebuild`.
template <class To, class From>
concept Widens = Same<To, From> ||((Integer<To> || Real<To>)&&Machine<From>) ||
                 (Real<To> && Integer<From>) || requires(From x) {
  rebuild(Tag<To>(), x);
};

// Widens, or narrows with a check. A container that changes its type is copied.
template <class To, class From> To convert(const From& x) {
  if constexpr (Same<To, From> || std::is_base_of_v<To, From>)
    return x;
  else if constexpr (std::is_base_of_v<From, To>)
    return To(x);
  else if constexpr (Sum<From>)
    return x.visit([](const auto& member) { return convert<To>(member); });
  else if constexpr (Sum<To> && !Same<From, Never>)
    return To::from(x);
  else if constexpr (requires { rebuild(Tag<To>(), x); })
    return rebuild(Tag<To>(), x);
  else if constexpr (Widens<To, From>)
    return To(x);
  else
    raise("TypeError", "the value has the wrong type for this operation", reworded);
}

template <class A, class T> bool is(const T& x) {
  if constexpr (Sum<T> && !Same<A, T>)
    return x.visit([](const auto& member) { return is<A>(member); });
  else
    return Same<A, T>;
}

template <class A, class T> A as(const T& x) {
  if constexpr (Same<A, T>)
    return x;
  else if constexpr (Sum<T>)
    return x.visit([](const auto& member) { return as<A>(member); });
  else
    raise("TypeError", "the value has the wrong type for this operation", reworded);
}

// T | None. A handle needs no flag, because it can be null.
template <class T> struct Optional {
  static constexpr bool is_sum = true, is_handle = requires(T x) { x.body; };
  T value{};
  [[no_unique_address]] std::conditional_t<is_handle, None, bool> is_set{};
  Optional() = default;
  Optional(None) {}
  template <class From>
  requires(!Same<From, Optional> && !Same<From, None> && std::is_convertible_v<From, T>)
      Optional(From x)
      : value(std::move(x)) {
    if constexpr (!is_handle) is_set = true;
  }
  template <class From> static Optional from(const From& x) {
    if constexpr (Same<From, None>)
      return x;
    else
      return convert<T>(x);
  }
  bool is_none() const {
    if constexpr (is_handle)
      return !value.body;
    else
      return !is_set;
  }
  const T& operator*() const {
    if (is_none()) raise("TypeError", "unsupported use of 'NoneType'", reworded);
    return value;
  }
  const T& attribute() const {
    if (is_none()) raise("AttributeError", "'NoneType' object has no such attribute", reworded);
    return value;
  }
  auto operator->() const { return attribute().body; }
  auto visit(auto f) const { return is_none() ? f(none) : f(value); }
};

template <class T> struct Member { T held{}; };

// The members lie side by side, and all but one are empty.
template <class... Types> struct Union : Member<Types>... {
  static constexpr bool is_sum = true;
  // With: digest
  static constexpr bool has_real = (Real<Types> || ...);
  // It counts from 1.
  int kind = 0;
  Union() = default;
  template <class T>
  requires(Same<T, Types> || ...) Union(T x) : Member<T>{std::move(x)} {
    (void)((++kind, Same<T, Types>) || ...);
  }
  template <class From> static Union from(const From& x) {
    if constexpr ((Same<From, Types> || ...))
      return x;
    else
      return widened<From, Types...>(x);
  }
  // An int that is no Int yet becomes a float only where no member is an Int.
  template <class From, class First, class... Rest> static Union widened(const From& x) {
    constexpr bool fits = Widens<First, From> || std::is_base_of_v<From, First>;
    if constexpr ((fits && !(Real<First> && (Integer<Rest> || ...))) || !sizeof...(Rest))
      return convert<First>(x);
    else
      return widened<From, Rest...>(x);
  }
  auto visit(auto f) const { return visit_from<1, Types...>(f); }
  template <int i, class First, class... Rest> auto visit_from(auto& f) const {
    if constexpr (sizeof...(Rest) > 0)
      if (kind != i) return visit_from<i + 1, Rest...>(f);
    return f(Member<First>::held);
  }
};

// A variable or an attribute that may be read before it is set.
template <class T> struct Unset {
  T value{};
  bool is_set = false;
  Unset() = default;
  Unset(T x) : value(std::move(x)), is_set(true) {}
  T& operator=(T x) {
    is_set = true;
    return value = std::move(x);
  }
  T& operator*() {
    if (!is_set) raise("NameError", "a variable is read before it is set", reworded);
    return value;
  }
  T& local() {
    if (!is_set) raise("UnboundLocalError", "a local variable is read before it is set", reworded);
    return value;
  }
  T& attribute() {
    if (!is_set) raise("AttributeError", "an attribute is read before it is set", reworded);
    return value;
  }
  void reset() {
    value = T();
    is_set = false;
  }
};

}  // namespace py
