// Stable sorts.
#pragma once
#include "../containers/list.hpp"
#include "timsort.hpp"

namespace py {

// Items move as bytes. `spare` has room for half of them.
template <class T> void merge_sort(T* data, Small count, T* spare, auto& less) {
  auto move = [](T* to, T* from) { memcpy((void*)to, from, sizeof(T)); };
  if (count <= 8) {
    for (Small i = 1, at; i < count; ++i) {
      move(spare, data + i);
      for (at = i; at && less(*spare, data[at - 1]); --at) move(data + at, data + at - 1);
      move(data + at, spare);
    }
    return;
  }
  Small half = count / 2;
  T *left = spare, *right = data + half, *end = data + count;
  merge_sort(data, half, spare, less);
  merge_sort(right, count - half, spare, less);
  if (!less(*right, right[-1])) return;
  relocate(spare, data, half);
  while (left < spare + half && right < end) {
    bool from_right = less(*right, *left);
    move(data++, from_right ? right : left);
    right += from_right, left += !from_right;
  }
  relocate(data, left, spare + half - left);
}

// Where a NaN ends up depends on the steps of the sort, and `merge_sort` takes other steps.
template <class T> void reject_nan(const T& key) {
  if constexpr (Real<T>) {
    if (key != key) unsupported("sorting a NaN");
  } else if constexpr (Sum<T>) {
    key.visit([](const auto& member) { reject_nan(member); });
  } else if constexpr (requires { key.apply([](const auto&...) {}); }) {
    key.apply([](const auto&... fields) { (reject_nan(fields), ...); });
  } else if constexpr (requires { key.body->data; }) {
    for (auto&& item : key) reject_nan(item);
  }
}

// If a comparison raises, the items are put back as they were, since they own something.
template <class T, class Less> void sort_with_care(Vector<T>& items, T* spare, Less less) {
  Vector<T> saved;
  saved.reserve(items.used);
  relocate(saved.data, items.data, items.used);
  try {
    // With: py_lt py_gt order:set order:frozenset
    return Timsort<T, Less>{items.data, spare, less}.sort_all(items.used);
    merge_sort(items.data, items.used, spare, less);
  } catch (...) {
    relocate(items.data, saved.data, items.used);
    throw;
  }
}

template <class T> void sort_items(Vector<T>& items, auto less) {
  Vector<T> spare;
  spare.reserve(items.used / 2 + 1);
  // With: Exception py_lt py_gt py_eq order:set order:frozenset
  if (!std::is_trivially_copyable_v<T>) return sort_with_care(items, spare.data, less);
  merge_sort(items.data, items.used, spare.data, less);
}

// As in Python, the list looks empty to the key function and to comparisons.
template <class T> None sort_on_loan(const List<T>& items, auto sort_taken) {
  struct Loan {
    List<T> owner, taken = list<T>();
    ~Loan() { owner.body->trade(*taken.body); }
  } loan{items};
  items.body->trade(*loan.taken.body);
  sort_taken(loan.taken);
  if (loan.owner.size()) raise("ValueError", "list modified during sort");
  return none;
}

template <class T> None sort_plainly(const List<T>& items) {
  // With: double
  for (Small i = 0; i < items.size(); ++i) reject_nan(items[i]);
  return sort_items(*items.body, [](const T& a, const T& b) { return a < b; }), none;
}

template <class T> None sort(const List<T>& items) {
  // With: py_lt py_gt py_eq
  return sort_on_loan(items, &sort_plainly<T>);
  return sort_plainly(items);
}

// Equal items keep their order, also when the sort is in reverse.
template <class T, class F> None sort_by(const List<T>& items, F key, bool reverse) {
  return sort_on_loan(items, [&](const List<T>& taken) {
    if constexpr (Same<F, None>) {
      if (reverse) taken.reverse();
      sort_plainly(taken);
    } else {
      using Pair = Tuple<ResultOf<F, T>, T>;
      auto pairs = List<Pair>::with_room(taken.size());
      for (T item : taken) pairs.append({key(item), item});
      // With: double
      for (Small i = 0; i < pairs.size(); ++i) reject_nan(get<0>(pairs[i]));
      if (reverse) pairs.reverse();
      sort_items(*pairs.body, [](const Pair& a, const Pair& b) { return get<0>(a) < get<0>(b); });
      for (Small i = 0; i < pairs.size(); ++i) taken[i] = std::move(get<1>(pairs[i]));
    }
    if (reverse) taken.reverse();
  });
}

auto sorted(const auto& items) {
  auto made = to_list(items);
  return sort(made), made;
}

auto sorted_by(const auto& items, auto key, bool reverse) {
  auto made = to_list(items);
  return sort_by(made, key, reverse), made;
}

}  // namespace py
