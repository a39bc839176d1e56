// The tables behind `functools.lru_cache`.
#pragma once
#include "dict.hpp"

namespace py {

template <class K, class V> struct Cache {
  // Calls whose last arguments are near each other tend to come together, so they share a page.
  static constexpr int page_size = sizeof(V) <= 8 ? 8 : 1;
  struct Page {
    V results[page_size]{};
    bool has_result[page_size]{};
  };
  Handle<Table<K, Page>> pages;
  // In place of the pages if there is a limit. Its entries are in the order of their last use.
  Handle<Table<K, V>> recent;
  // -1 for no limit.
  Small limit = -1;
  void reset(Index size) { limit = size, clear(); }
  void clear() { pages = Handle(new Table<K, Page>), recent = Handle(new Table<K, V>); }
  // Turns `key` into that of its page, and gives its place there.
  static Word take_place(K& key) {
    if constexpr (constexpr Word count = std::tuple_size_v<K>; count > 0)
      if constexpr (auto& number = get<count - 1>(key); Integer<std::decay_t<decltype(number)>>)
        if (number.is_small()) {
          Word place = Word(number.clamped()) % page_size;
          return number = number.clamped() - Small(place), place;
        }
    return 0;
  }
  const V* find(K key) {
    if (limit >= 0) return find_recent(key);
    Word place = take_place(key);
    Small i = pages.body->lookup(key);
    if (i < 0) return nullptr;
    Page& page = pages.body->entries[i].value;
    return page.has_result[place] ? page.results + place : nullptr;
  }
  PY_APART const V* find_recent(const K& key) {
    Small i = recent.body->lookup(key);
    if (i < 0) return nullptr;
    unsigned hash = recent.body->hashes[i];
    auto entry = recent.body->take(i);
    return &recent.body->add(std::move(entry.key), std::move(entry.value), hash).value;
  }
  void store(K key, V value) {
    if (limit < 0) {
      Word place = take_place(key);
      Page& page = pages.body->entry(std::move(key), Page()).value;
      page.results[place] = std::move(value), page.has_result[place] = true;
      return;
    }
    recent.body->entry(std::move(key), std::move(value));
    if (recent.body->used > limit) recent.body->take(recent.body->first);
  }
};

}  // namespace py
