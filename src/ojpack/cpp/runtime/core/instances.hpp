// Instances of the program's classes, and the special methods that the runtime calls.
#pragma once
#include "compare.hpp"
#include "memory.hpp"

namespace py {

template <class C> struct Ref : Handle<C> {
  using Handle<C>::Handle;
  C* operator->() const { return this->body; }
  explicit operator bool() const {
    if constexpr (requires { this->body->py_bool(); })
      return truth(Ref(*this)->py_bool());
    else
      return true;
  }
};

template <class C> Ref<C> make() { return Ref<C>(new C()); }

template <class T> constexpr bool is_instance = false;
template <class C> constexpr bool is_instance<Ref<C>> = true;

// The result of the special method of `a` for this relation, or None if it has no such method.
template <int r, class A, class B> auto special_method(A a, B b) {
  if constexpr (r == 1 && requires { a->py_lt(b); })
    return truth(a->py_lt(b));
  else if constexpr (r == 2 && requires { a->py_eq(b); })
    return truth(a->py_eq(b));
  else if constexpr (r == 3 && requires { a->py_le(b); })
    return truth(a->py_le(b));
  else if constexpr (r == 4 && requires { a->py_gt(b); })
    return truth(a->py_gt(b));
  else if constexpr (r == 6 && requires { a->py_ge(b); })
    return truth(a->py_ge(b));
  else
    return none;
}

// With: Ref
template <int r, class A, class B>
requires((is_instance<A> || is_instance<B>)&&!Sum<A> && !Sum<B>) bool relate(const A& a,
                                                                             const B& b) {
  if constexpr (Same<decltype(special_method<r>(a, b)), bool>)
    return special_method<r>(a, b);
  else if constexpr (Same<decltype(special_method<mirrored<r>>(b, a)), bool>)
    return special_method<mirrored<r>>(b, a);
  else if constexpr (r != Equal)
    raise("TypeError", "comparison not supported between these instances", reworded);
  else if constexpr (Same<A, B>)
    return a.body == b.body;
  else
    return false;
}

}  // namespace py
