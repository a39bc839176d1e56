// An iterator that is stored: it hides the type of its cursor, and copies share its position.
#pragma once
#include "../core/exceptions.hpp"
#include "lazy.hpp"

namespace py {

template <class T> struct Source : Object {
  // With: Source
  virtual bool next(T& item) = 0;
  virtual ~Source() = default;
};

template <class T, class Cursor> struct CursorSource final : Source<T> {
  Cursor cursor;
  explicit CursorSource(Cursor from) : cursor(std::move(from)) {}
  bool next(T& item) override { return cursor.next(item); }
};

template <class T> struct Promise;

template <class T> struct Iterator : Handle<Source<T>> {
  using Item = T;
  // With: co_yield co_return
  using promise_type = Promise<T>;
  Iterator() = default;
  explicit Iterator(Source<T>* source) : Handle<Source<T>>(source) {}
  template <class Items, class Cursor = CursorOf<Items>, Same<T> = typename Cursor::Item>
  Iterator(const Items& items) : Iterator(new CursorSource<T, Cursor>(items.iter())) {}
  Iterator iter() const { return *this; }
  bool next(T& item) const { return this->body->next(item); }
};

template <class To, class From>
requires requires(From x, ItemOf<From> item) { x.next(item); }
Iterator<To> rebuild(Tag<Iterator<To>>, const From& x) { return each_as<To>(x); }

template <class Items> Iterator<ItemOf<Items>> iter(const Items& items) { return items; }

// Uses: raises:stop
template <class Items> ItemOf<Items> next(const Items& items) {
  ItemOf<Items> item{};
  if (!items.iter().next(item)) raise("StopIteration", "");
  return item;
}

template <class R, class Items, class D> R next(const Items& items, D otherwise) {
  ItemOf<Items> item{};
  return items.iter().next(item) ? convert<R>(item) : convert<R>(otherwise);
}

}  // namespace py
