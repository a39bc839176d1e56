// deque, as a ring whose capacity is a power of two.
#pragma once
#include "list.hpp"

namespace py {

template <class T> struct Ring : Object {
  // `changes` lets a loop notice that items were added or removed.
  unsigned used = 0, head = 0, capacity = 0, changes = 0;
  Small limit = -1;
  T* data = nullptr;
  T& at(unsigned i) { return data[(head + i) & (capacity - 1)]; }
  PY_APART void grow() {
    if (capacity >> 30) raise("MemoryError", "");
    unsigned larger = capacity ? 2 * capacity : 4;
    data = (T*)reallocate(data, capacity * sizeof(T), larger * sizeof(T));
    relocate(data + capacity, data, head);
    capacity = larger;
  }
  ~Ring() {
    while (used) at(--used).~T();
    if (data) release(data, capacity * sizeof(T));
  }
};

template <class T> struct Deque : Handle<Ring<T>> {
  using Handle<Ring<T>>::Handle, Handle<Ring<T>>::body;
  Small size() const { return body->used; }
  T& operator[](Index i) const { return body->at(position(i, size(), "index out of range")); }
  None append(T item) const {
    if (body->used == body->capacity) body->grow();
    ::new (&body->at(body->used++)) T(std::move(item));
    ++body->changes;
    if (size() - 1 == body->limit) popleft();
    return none;
  }
  None appendleft(T item) const {
    if (body->used == body->capacity) body->grow();
    body->head = (body->head - 1) & (body->capacity - 1), ++body->used, ++body->changes;
    ::new (&body->at(0)) T(std::move(item));
    if (size() - 1 == body->limit) pop();
    return none;
  }
  T pop() const {
    if (!size()) raise("IndexError", "pop from an empty deque");
    return ++body->changes, std::move(body->at(--body->used));
  }
  T popleft() const {
    if (!size()) raise("IndexError", "pop from an empty deque");
    T& item = body->at(0);
    body->head = (body->head + 1) & (body->capacity - 1), --body->used, ++body->changes;
    return std::move(item);
  }
  struct Cursor {
    using Item = T;
    Handle<Ring<T>> ring;
    unsigned changes = ring.body->changes, at = 0;
    bool next(T& item) {
      if (ring.body->changes != changes) raise("RuntimeError", "deque mutated during iteration");
      return at < ring.body->used && (item = ring.body->at(at++), true);
    }
  };
  Cursor iter() const { return {*this}; }
  template <class Items> Deque extend(const Items& items, bool left = false) const {
    Deque held = *this;
    if constexpr (Same<Items, Deque>)
      if (items.body == body) return extend(to_list(items), left);
    for (auto&& item : items) left ? held.appendleft(item) : held.append(item);
    return held;
  }
  None clear() const {
    for (Deque held = *this; held.size();) held.pop();
    return none;
  }
  None rotate(Index steps) const {
    if (size() < 2) return none;
    Small right = floor_remainder(steps, size());
    if (right > size() / 2) right -= size();
    for (; right > 0; --right) appendleft(pop());
    for (; right < 0; ++right) append(popleft());
    return none;
  }
  None reverse() const {
    for (Small i = 0, j = size() - 1; i < j; ++i, --j) std::swap(body->at(i), body->at(j));
    return none;
  }
  None insert(Index i, T item) const {
    if (size() == body->limit) raise("IndexError", "deque already at its maximum size", reworded);
    Small at = Bound(i.value).within(size(), 0, 0);
    if (at == size()) return append(std::move(item));
    return rotate(-at), appendleft(std::move(item)), rotate(at);
  }
  None erase(Index i) const {
    Small at = position(i, size(), "index out of range");
    rotate(-at);
    [[maybe_unused]] T item = popleft();
    return rotate(at);
  }
  template <class U> Small locate(U wanted) const {
    Small at = 0;
    for (T item : *this) {
      if (matches(item, wanted)) return at;
      ++at;
    }
    return -1;
  }
  template <class U> bool contains(const U& wanted) const { return locate(wanted) >= 0; }
  Deque copy() const {
    Deque made(new Ring<T>);
    made.body->limit = body->limit;
    return made.extend(*this);
  }
  Deque repeated(Index times) const {
    Deque made(new Ring<T>);
    made.body->limit = body->limit;
    for (Small left = size() ? times.value : 0; left > 0; --left) made.extend(*this);
    return made;
  }
  template <class U> Small index(U wanted) const {
    Small at = locate(wanted);
    if (at < 0) raise("ValueError", concat(describe(wanted), " is not in deque"));
    return at;
  }
  template <class U> None remove(const U& wanted) const {
    Deque held = *this;
    Small at = locate(wanted);
    if (at < 0) raise("ValueError", "deque.remove(x): x not in deque");
    return held.erase(at);
  }
};

template <class T> Deque<T> deque(Bound limit = {}) {
  if (limit.value < 0) raise("ValueError", "maxlen must be non-negative", reworded);
  Deque<T> made(new Ring<T>);
  if (limit.is_given) made.body->limit = limit.value;
  return made;
}

// With: compare:deque
template <int r, class A, class B> bool relate(const Deque<A>& a, const Deque<B>& b) {
  return relate_items<r>(a, b);
}

template <class To, class From> Deque<To> rebuild(Tag<Deque<To>>, const Deque<From>& x) {
  Deque<To> made(new Ring<To>);
  made.body->limit = x.body->limit;
  for (auto&& item : x) made.append(convert<To>(item));
  return made;
}

template <class R, class T> R maxlen(const Deque<T>& x) {
  return x.body->limit < 0 ? R(none) : R(x.body->limit);
}

}  // namespace py
