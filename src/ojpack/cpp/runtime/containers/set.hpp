// set and frozenset. Each operation gives its items in the order that PyPy does.
#pragma once
#include "dict.hpp"

namespace py {

template <class T, bool is_frozen> struct Members : Handle<Table<T, None>> {
  using Handle<Table<T, None>>::Handle, Handle<Table<T, None>>::body;
  static constexpr bool is_set_like = true;
  static Members fresh() { return Members(new Table<T, None>); }
  template <class Items> static Members of(const Items& items) {
    Members made = fresh();
    if constexpr (std::is_base_of_v<Handle<Table<T, None>>, Items> && Same<ItemOf<Items>, T>)
      made.body->fill_from(*items.body);
    else
      made.update(items);
    return made;
  }
  // For reading only: a set is not copied.
  template <class Items> static Members as_set(const Items& items) {
    if constexpr (std::is_base_of_v<Handle<Table<T, None>>, Items> && Same<ItemOf<Items>, T>)
      return Members(items.body);
    else
      return of(items);
  }
  Small size() const { return body->used; }
  TableCursor<T, None, 0, T> iter() const { return {*this, "set changed size during iteration"}; }
  bool contains(const T& item) const { return body->lookup(item) >= 0; }
  None add(T item) const { return body->entry(std::move(item), none), none; }
  None discard(const T& item) const {
    if (Small i = body->lookup(item); i >= 0) body->take(i);
    return none;
  }
  None remove(const T& item) const {
    Small i = body->lookup(item);
    if (i < 0) missing_key(item);
    return body->take(i), none;
  }
  T pop() const {
    if (!size()) raise("KeyError", "'pop from an empty set'");
    return body->take_last().key;
  }
  None clear() const { return Members(*this).body->empty(), none; }
  template <class... Items> None update(const Items&... others) const {
    auto add_all = [held = *this](const auto& items) {
      for (auto&& item : items) held.add(std::move(item));
    };
    return (add_all(others), ...), none;
  }
  template <class... Items> Members joined(const Items&... others) const {
    Members made = of(*this);
    return made.update(others...), made;
  }
  // The items that are in `other`, or those that are not.
  Members selected(Members other, bool is_inside) const {
    Members made = fresh();
    for (T item : *this)
      if (other.contains(item) == is_inside) made.add(item);
    return made;
  }
  template <class Items> Members intersection(const Items& items) const {
    Members held = *this, other = as_set(items);
    return held.size() > other.size() ? other.selected(held, true) : held.selected(other, true);
  }
  // The intersection with several. The shortest trades places with this set, and goes first.
  template <class Others> Members shared_with(const Others& others) const {
    Small first = -1;
    for (Small i = 0, least = size(); i < others.size(); ++i)
      if (others[i].size() < least) least = others[first = i].size();
    Members made = first < 0 ? of(*this) : of(others[first]);
    for (Small i = 0; i < others.size(); ++i)
      made = i == first ? made.intersection(*this) : made.intersection(others[i]);
    return made;
  }
  template <class Items> Members difference(const Items& items) const {
    return Members(*this).selected(as_set(items), false);
  }
  template <class Items> Members symmetric_difference(const Items& items) const {
    Members held = *this, other = as_set(items), made = other.selected(held, false);
    return made.update(held.selected(other, false)), made;
  }
  // `|=`, `&=`, `-=` and `^=`.
  template <class Items> Members changed_by(char operation, const Items& items) const {
    Members held = *this;
    if (operation == '|') {
      held.update(items);
    } else if (Members other = as_set(items); operation == '-' && other.size() < held.size()) {
      for (T item : other) held.discard(item);
    } else {
      Members result = operation == '&'   ? held.intersection(other)
                       : operation == '-' ? held.difference(other)
                                          : held.symmetric_difference(other);
      held.clear();
      held.body->fill_from(*result.body);
    }
    return held;
  }
  template <class Items> bool issubset(const Items& items) const {
    return relate_as_sets<3>(*this, as_set(items));
  }
  template <class Items> bool issuperset(const Items& items) const {
    return as_set(items).issubset(*this);
  }
  template <class Items> bool isdisjoint(const Items& items) const {
    if constexpr (Same<Items, Members>)
      if (size() < items.size()) return items.isdisjoint(*this);
    for (Members held = *this; auto&& item : items)
      if (held.contains(item)) return false;
    return true;
  }
};

template <class T> using Set = Members<T, false>;
template <class T> using FrozenSet = Members<T, true>;

template <class T> Set<T> set(std::initializer_list<T> items = {}) {
  auto made = Set<T>::fresh();
  for (const T& item : items) made.add(item);
  return made;
}

template <class To, class From, bool k>
Members<To, k> rebuild(Tag<Members<To, k>>, const Members<From, k>& x) {
  auto made = Members<To, k>::fresh();
  for (auto&& item : x) made.add(convert<To>(item));
  return made;
}

template <class T> Word digest(const FrozenSet<T>& x) {
  Word total = 0;
  for (const T& item : x) total += scramble(digest(item));
  return total;
}

}  // namespace py
