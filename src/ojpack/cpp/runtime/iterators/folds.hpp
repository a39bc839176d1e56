// The built-in functions that reduce an iterable to one value.
#pragma once
#include "../core/exceptions.hpp"
#include "cursors.hpp"

namespace py {

template <class R, class Items> R sum(const Items& items, R total) {
  for (auto&& item : items) total = total + R(item);
  return total;
}

// Uses: long:*
template <class Int, class Items> Int prod(const Items& items, Int total) {
  for (auto&& item : items) total = total * Int(item);
  return total;
}

template <class Items> bool any(const Items& items) {
  for (auto&& item : items)
    if (truth(item)) return true;
  return false;
}

template <class Items> bool all(const Items& items) {
  for (auto&& item : items)
    if (!truth(item)) return false;
  return true;
}

template <class Items, class T> bool among(const Items& items, T wanted) {
  for (auto&& item : items)
    if (matches(item, wanted)) return true;
  return false;
}

template <class Items, class T> Small count_of(const Items& items, T wanted) {
  Small total = 0;
  for (auto&& item : items) total += matches(item, wanted);
  return total;
}

template <int r> bool beats(const auto& a, const auto& b) {
  if constexpr (r == Below)
    return a < b;
  else
    return a > b;
}

// Finds the first item that no later one is `r` than, by its key if there is a key function.
template <int r, class Items, class F>
bool find_extreme(const Items& items, F key, ItemOf<Items>& best) {
  auto cursor = items.iter();
  if (!cursor.next(best)) return false;
  ItemOf<Items> item{};
  if constexpr (Same<F, None>) {
    while (cursor.next(item))
      if (beats<r>(item, best)) best = item;
  } else {
    for (auto best_key = key(best); cursor.next(item);)
      if (auto item_key = key(item); beats<r>(item_key, best_key)) best = item, best_key = item_key;
  }
  return true;
}

template <int r, class Items, class F> ItemOf<Items> extreme(const Items& items, F key) {
  ItemOf<Items> best{};
  if (!find_extreme<r>(items, key, best)) raise("ValueError", "arg is an empty sequence");
  return best;
}

template <int r, class R, class Items, class F, class D>
R extreme_or(const Items& items, F key, D otherwise) {
  ItemOf<Items> best{};
  return find_extreme<r>(items, key, best) ? convert<R>(best) : convert<R>(otherwise);
}

template <class Items, class F = None> auto min_of(const Items& items, F key = {}) {
  return extreme<Below>(items, key);
}
template <class Items, class F = None> auto max_of(const Items& items, F key = {}) {
  return extreme<Above>(items, key);
}

template <class R, class F, class Items> R reduce(F f, const Items& items, R total) {
  for (auto&& item : items) total = convert<R>(f(std::move(total), item));
  return total;
}

template <class R, class F, class Items> R reduce(F f, const Items& items) {
  auto cursor = items.iter();
  ItemOf<Items> item{};
  if (!cursor.next(item))
    raise("TypeError", "reduce() of empty iterable with no initial value", reworded);
  R total = convert<R>(item);
  while (cursor.next(item)) total = convert<R>(f(std::move(total), item));
  return total;
}

}  // namespace py
