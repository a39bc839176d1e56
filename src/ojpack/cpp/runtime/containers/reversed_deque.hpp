// `reversed` of a deque, which notices a change just as a forward loop does.
#pragma once
#include "deque.hpp"

namespace py {

template <class T> struct ReversedDeque : Lazy<ReversedDeque<T>, T> {
  Deque<T> items;
  unsigned changes = items.body->changes, left = items.body->used;
  bool next(T& item) {
    if (items.body->changes != changes) raise("RuntimeError", "deque mutated during iteration");
    return left && (item = items.body->at(--left), true);
  }
};

}  // namespace py
