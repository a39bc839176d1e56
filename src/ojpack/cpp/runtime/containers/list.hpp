// Lists, and tuples of any length, which are lists that nothing changes.
#pragma once
#include "../iterators/unpacking.hpp"
#include "tuple.hpp"

namespace py {

template <class T, bool is_list> struct Sequence : Handle<Vector<T>> {
  using Handle<Vector<T>>::Handle, Handle<Vector<T>>::body;
  static Sequence with_room(Small count) {
    Sequence made(new Vector<T>);
    if (count > 0) made.body->reserve(count);
    return made;
  }
  Small size() const { return body->used; }
  PY_INLINE T& operator[](Index i) const {
    return body->data[position(i, size(),
                               is_list ? "list index out of range" : "tuple index out of range")];
  }
  struct Cursor {
    using Item = T;
    Handle<Vector<T>> list;
    Word at = 0;
    // A cursor that has ended stays so, even if the list grows.
    bool next(T& item) {
      return at < list.body->used ? item = list.body->data[at++], true : (at = -1, false);
    }
  };
  Cursor iter() const { return {*this}; }
  None append(T item) const { return body->push(std::move(item)), none; }
  // `items` may lie in this very list, so it is taken by value.
  template <class Items> None extend(Items items) const {
    Sequence held = *this;
    if constexpr (requires { items.size(); }) held.body->reserve(size() + items.size());
    if constexpr (std::is_base_of_v<Sequence, Items>)
      held.add_copies(items.body->data, items.size(), 1);
    else
      for (auto&& item : items) held.append(std::move(item));
    return none;
  }
  // There must be room for the copies.
  void add_copies(const T* from, Small count, Small step) const {
    T* to = body->data + size();
    if (std::is_trivially_copyable_v<T> && step == 1)
      relocate(to, from, count);
    else
      for (Small i = 0; i < count; ++i) ::new (to + i) T(from[i * step]);
    body->used += count;
  }
  Sequence slice(Bound from, Bound to, Bound by = {}) const {
    Slice s(size(), from, to, by);
    Sequence made = with_room(s.count);
    if (s.count) made.add_copies(body->data + s.start, s.count, s.step);
    return made;
  }
  Sequence copy() const {
    Sequence made = with_room(size());
    return made.add_copies(body->data, size(), 1), made;
  }
  T pop() const {
    if (!size()) raise("IndexError", "pop from empty list");
    return std::move(body->data[--body->used]);
  }
  T pop_at(Index i) const {
    if (!size()) return pop();
    Small at = position(i, size(), "pop index out of range");
    T item = std::move(body->data[at]);
    if (at >= --body->used / 2) {
      relocate(body->data + at, body->data + at + 1, size() - at);
      return item;
    }
    relocate(body->data + 1, body->data, at);
    ++body->data, ++body->dropped, --body->capacity;
    return item;
  }
  None insert(Index i, T item) const {
    Small at = Bound(i.value).within(size(), 0, 0);
    if (size() == body->capacity) body->reserve(size() + 1);
    relocate(body->data + at + 1, body->data + at, body->used++ - at);
    return ::new (body->data + at) T(std::move(item)), none;
  }
  None clear() const { return Vector<T>().trade(*body), none; }
  None reverse() const {
    for (Small i = 0, j = size() - 1; i < j; ++i, --j) std::swap(body->data[i], body->data[j]);
    return none;
  }
  // The position of the first match, or -1. The items are copied, as `__eq__` may change the list.
  template <class U> Small locate(U wanted, Small from = 0, Small to = 1LL << 62) const {
    for (Sequence held = *this; from < to && from < held.size(); ++from)
      if (matches(T(held.body->data[from]), wanted)) return from;
    return -1;
  }
  template <class U> bool contains(const U& wanted) const { return locate(wanted) >= 0; }
  template <class U> Small index(U wanted, Bound from = {}, Bound to = {}) const {
    Small at = locate(wanted, from.within(size(), 0, 0), to.within(size(), 0, 1LL << 62));
    if (at < 0)
      raise("ValueError", is_list ? concat(describe(wanted), " is not in list")
                                  : concat("tuple.index(x): x not in tuple"));
    return at;
  }
  template <class U> None remove(U wanted) const {
    Sequence held = *this;
    Small at = locate(wanted);
    if (at < 0) raise("ValueError", concat("list.remove(): ", describe(wanted), " is not in list"));
    return held.pop_at(at), none;
  }
  None erase(Index i) const { return pop_at(position(i, size(), "list index out of range")), none; }
  None erase_slice(Bound from, Bound to, Bound by = {}) const {
    Slice s(size(), from, to, by);
    if (!s.count) return none;
    if (s.step < 0) s.start += (s.count - 1) * s.step, s.step = -s.step;
    Sequence held = *this;
    for (Small i = 0, at = s.start; i < s.count; ++i, at += s.step) {
      held.body->data[at].~T();
      relocate(held.body->data + at - i, held.body->data + at + 1,
               (i + 1 < s.count ? s.step : held.size() - at) - 1);
    }
    return held.body->used -= s.count, none;
  }
  template <class Items> None set_slice(Bound from, Bound to, Bound by, const Items& items) const {
    Sequence held = *this, added = with_room(0);
    added.extend(items);
    Slice s(held.size(), from, to, by);
    Small count = added.size();
    if (count == s.count) {
      for (Small i = 0; i < count; ++i)
        std::swap(held.body->data[s.start + i * s.step], added.body->data[i]);
      return none;
    }
    if (s.step != 1)
      raise("ValueError", concat("attempt to assign sequence of size ", count,
                                 " to extended slice of size ", s.count));
    held.erase_slice(s.start, s.start + s.count);
    held.body->reserve(held.size() + count);
    relocate(held.body->data + s.start + count, held.body->data + s.start, held.size() - s.start);
    relocate(held.body->data + s.start, added.body->data, count);
    return held.body->used += std::exchange(added.body->used, 0), none;
  }
};

template <class T> using List = Sequence<T, true>;
template <class T> using VarTuple = Sequence<T, false>;

template <class T, bool is_list = true>
Sequence<T, is_list> list(std::initializer_list<T> items = {}) {
  auto made = Sequence<T, is_list>::with_room(items.size());
  return made.add_copies(items.begin(), items.size(), 1), made;
}

template <class T> VarTuple<T> var_tuple(std::initializer_list<T> items = {}) {
  return list<T, false>(items);
}

template <class Items> List<ItemOf<Items>> to_list(const Items& items) {
  List<ItemOf<Items>> made(new Vector<ItemOf<Items>>);
  if constexpr (requires { items.size(); })
    made.body->reserve(items.size());
  else
    made.body->reserve(4);
  for (auto&& item : items) made.append(std::move(item));
  return made;
}

template <class Items> VarTuple<ItemOf<Items>> to_tuple(const Items& items) {
  return VarTuple<ItemOf<Items>>(to_list(items).body);
}

// With: add:list add:tuple
template <class T, bool k>
Sequence<T, k> operator+(const Sequence<T, k>& a, const Sequence<T, k>& b) {
  auto made = Sequence<T, k>::with_room(a.size() + b.size());
  made.add_copies(a.body->data, a.size(), 1);
  return made.add_copies(b.body->data, b.size(), 1), made;
}

template <class T, bool k> Sequence<T, k> repeat(const Sequence<T, k>& items, Index times) {
  Small size = items.size(), count = size ? min<Small>(max<Small>(times, 0), 1LL << 31) : 0;
  auto made = Sequence<T, k>::with_room(size * count);
  if (size == 1)
    made.add_copies(items.body->data, count, 0);
  else
    while (count--) made.add_copies(items.body->data, size, 1);
  return made;
}

// `items += more`
template <class T, class Items> List<T> extended(List<T> items, const Items& more) {
  return items.extend(more), items;
}

template <class T> List<T> repeat_in_place(const List<T>& items, Index times) {
  return repeat(items, times).body->trade(*items.body), items;
}

// Compares the items of two iterables in order, as lists do.
template <int r, class A, class B> bool relate_items(const A& a, const B& b) {
  if (r == Equal && a.size() != b.size()) return false;
  auto left = a.iter();
  auto right = b.iter();
  ItemOf<A> x{};
  for (ItemOf<B> y{};;) {
    bool has_x = left.next(x), has_y = right.next(y);
    if (!has_x || !has_y) return holds<r>(has_x, has_y);
    if (!matches(x, y)) return r != Equal && compare<r>(x, y);
  }
}

// With: compare:list compare:tuple
template <int r, class A, class B, bool k>
bool relate(const Sequence<A, k>& a, const Sequence<B, k>& b) {
  // Only an item that owns something can have an `__eq__` that changes the lists.
  if constexpr (!std::is_trivially_copyable_v<A> || !std::is_trivially_copyable_v<B>)
    return relate_items<r>(a, b);
  if (r == Equal && a.size() != b.size()) return false;
  Small i = 0, shared = min(a.size(), b.size());
  while (i < shared && matches(a.body->data[i], b.body->data[i])) ++i;
  return i < shared ? r != Equal && compare<r>(a[i], b[i]) : holds<r>(a.size(), b.size());
}

template <int r, class T, class... B> bool relate(const VarTuple<T>& a, const Tuple<B...>& b) {
  Small at = 0;
  bool result = false;
  auto decides = [&](const auto& field) {
    if (at == a.size()) return result = r & Below, true;
    T item = a[at++];
    return !matches(item, field) && (result = r != Equal && compare<r>(item, field), true);
  };
  bool is_decided = b.apply([&](const B&... fields) { return (decides(fields) || ...); });
  return is_decided ? result : holds<r>(a.size(), b.size());
}

template <int r, class... A, class T> bool relate(const Tuple<A...>& a, const VarTuple<T>& b) {
  return relate<mirrored<r>>(b, a);
}

template <class To, class From, bool k>
Sequence<To, k> rebuild(Tag<Sequence<To, k>>, const Sequence<From, k>& x) {
  auto made = Sequence<To, k>::with_room(x.size());
  for (auto&& item : x) made.append(convert<To>(item));
  return made;
}

template <class To, class... From>
VarTuple<To> rebuild(Tag<VarTuple<To>>, const Tuple<From...>& x) {
  return x.apply([](const From&... fields) { return var_tuple<To>({convert<To>(fields)...}); });
}

template <class... To, class From>
Tuple<To...> rebuild(Tag<Tuple<To...>>, const VarTuple<From>& x) {
  auto values = unpack<sizeof...(To)>(x);
  From* next = values.data();
  // Braces evaluate in order.
  return Tuple<To...>{convert<To>(*next++)...};
}

// `a, *rest, b = items`
template <Word before, Word after, class Items> auto unpack_star(const Items& items) {
  auto all = to_list(items);
  Small stop = all.size() - after;
  if (stop < Small(before))
    raise("ValueError", concat("not enough values to unpack (expected at least ", before + after,
                               ", got ", all.size(), ")"));
  return [&]<size_t... i, size_t... j>(std::index_sequence<i...>, std::index_sequence<j...>) {
    return Tuple(all[i]..., all.slice(before, stop), all[stop + j]...);
  }
  (std::make_index_sequence<before>(), std::make_index_sequence<after>());
}

// `sum(parts, start)`
template <class Parts, class S> S sum_sequences(const Parts& parts, const S& start) {
  S total = start.copy();
  for (auto&& part : parts) total.extend(convert<S>(part));
  return total;
}

}  // namespace py
