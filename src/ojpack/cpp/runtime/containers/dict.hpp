// dict and its views.
#pragma once
#include "../iterators/folds.hpp"
#include "table.hpp"

namespace py {

// `keys()` (part 0), `values()` (1) or `items()` (2).
template <class K, class V, int part> struct View : Handle<Table<K, V>> {
  static constexpr bool is_set_like = part != 1;
  using Seen = std::conditional_t<part == 0, K, std::conditional_t<part == 1, V, Tuple<K, V>>>;
  Small size() const { return this->body->used; }
  TableCursor<K, V, part, Seen> iter() const {
    return {*this, "dictionary changed size during iteration"};
  }
  TableCursor<K, V, part, Seen, true> backward() const {
    return {*this, "dictionary changed size during iteration"};
  }
  bool contains(const K& key) const { return this->body->lookup(key) >= 0; }
  bool has_pair(const Tuple<K, V>& pair) const {
    Small i = this->body->lookup(get<0>(pair));
    return i >= 0 && matches(V(this->body->entries[i].value), get<1>(pair));
  }
};

template <class K, class V> using Keys = View<K, V, 0>;
template <class K, class V> using Values = View<K, V, 1>;
template <class K, class V> using Pairs = View<K, V, 2>;

template <class K, class V> struct Dict : View<K, V, 0> {
  static constexpr bool is_set_like = false;
  using Key = K;
  using Value = V;
  using View<K, V, 0>::body;
  static Dict fresh() { return {{Handle(new Table<K, V>)}}; }
  V& operator[](const K& key) const {
    Small i = body->lookup(key);
    if (i < 0) missing_key(key);
    return body->entries[i].value;
  }
  None set(K key, V value) const {
    return body->entry(std::move(key), V()).value = std::move(value), none;
  }
  template <class R> R get_as(const K& key, const R& otherwise) const {
    Small i = body->lookup(key);
    return i < 0 ? otherwise : convert<R>(body->entries[i].value);
  }
  V get(const K& key, const V& otherwise) const {
    Small i = body->lookup(key);
    return i < 0 ? otherwise : body->entries[i].value;
  }
  V setdefault(K key, V value) const { return body->entry(std::move(key), std::move(value)).value; }
  V pop(const K& key) const {
    Small i = body->lookup(key);
    if (i < 0) missing_key(key);
    return body->take(i).value;
  }
  template <class R> R pop(const K& key, R otherwise) const {
    Small i = body->lookup(key);
    return i < 0 ? otherwise : convert<R>(body->take(i).value);
  }
  Tuple<K, V> popitem(bool last = true) const {
    if (!body->used) raise("KeyError", "'popitem(): dictionary is empty'");
    auto [key, value] = last ? body->take_last() : body->take(body->first);
    return {key, value};
  }
  None move_to_end(const K& key, bool last) const {
    Small i = body->lookup(key);
    if (i < 0) missing_key(key);
    unsigned hash = body->hashes[i];
    auto moved = body->take(i);
    if (last) return body->add(moved.key, moved.value, hash), none;
    if (!body->first || !body->room) body->regrow(body->used / 2 + 1);
    --body->room, ++body->used;
    body->link(hash, --body->first);
    return ::new (body->entries + body->first) auto(moved), none;
  }
  None clear() const { return Dict(*this).body->empty(), none; }
  // From another dict, or from pairs.
  template <class Items> None update(const Items& pairs) const {
    if constexpr (requires { pairs.items(); })
      update(pairs.items());
    else
      for (Dict held = *this; auto&& pair : pairs)
        if constexpr (requires { pair.iter(); }) {
          if (pair.size() != 2) raise("ValueError", "an item is no pair", reworded);
          auto [key, value] = unpack<2>(pair);
          held.set(key, value);
        } else {
          held.set(py::get<0>(pair), py::get<1>(pair));
        }
    return none;
  }
  View<K, V, 0> keys() const { return {*this}; }
  View<K, V, 1> values() const { return {*this}; }
  View<K, V, 2> items() const { return {*this}; }
};

template <class K, class V> struct OrderedDict : Dict<K, V> {};

template <class K, class V> Dict<K, V> dict(std::initializer_list<Tuple<K, V>> pairs = {}) {
  auto made = Dict<K, V>::fresh();
  for (auto& [key, value] : pairs) made.set(key, value);
  return made;
}

// A dict of any kind, after `update(pairs)`.
template <class D, class Items> D updated(D made, const Items& pairs) {
  return made.update(pairs), made;
}

// A copy of a dict of any kind.
template <class D> D copy_dict(D from) {
  auto made = D::fresh();
  made.body->fill_from(*from.body);
  static_cast<decltype(made)&>(from) = made;
  return from;
}

template <class D, class Items> D fromkeys(const Items& keys, typename D::Value value) {
  D made{D::fresh()};
  for (auto&& key : keys) made.set(key, value);
  return made;
}

// Whether `b` has every item of `a`. Items of another type cannot be looked up by their hash.
// Uses: compare:tuple
template <class A, class B> bool is_within(A a, B b) {
  for (auto&& item : a)
    if constexpr (!Same<ItemOf<A>, ItemOf<B>>) {
      if (!among(b, item)) return false;
    } else if constexpr (Same<ItemOf<B>, decltype(b.body->entries->key)>) {
      if (!b.contains(item)) return false;
    } else {
      if (!b.has_pair(item)) return false;
    }
  return true;
}

template <int r, class A, class B> bool relate_as_sets(const A& a, const B& b) {
  return holds<r>(a.size(), b.size()) && (r & Above ? is_within(b, a) : is_within(a, b));
}

// A set, or the keys or the items of a dict.
template <class T>
concept SetLike = T::is_set_like;

// With: compare:set compare:frozenset compare:keys compare:items
template <int r, SetLike A, SetLike B> bool relate(const A& a, const B& b) {
  return relate_as_sets<r>(a, b);
}

// With: compare:dict compare:defaultdict compare:Counter compare:OrderedDict
// Uses: compare:tuple
template <int r, class K, class L, class A, class B>
requires(r == Equal) bool relate(const Dict<K, A>& a, const Dict<L, B>& b) {
  return relate_as_sets<r>(a.items(), b.items());
}

// With: compare:OrderedDict
// Uses: compare:tuple
template <int r, class K, class L, class A, class B>
requires(r == Equal) bool relate(const OrderedDict<K, A>& a, const OrderedDict<L, B>& b) {
  return relate_items<r>(a.items(), b.items());
}

template <class K, class V, class A, class B>
Dict<K, V> rebuild(Tag<Dict<K, V>>, const Dict<A, B>& x) {
  auto made = Dict<K, V>::fresh();
  for (auto [key, value] : x.items()) made.set(convert<K>(key), convert<V>(value));
  return made;
}

template <class K, class V, class A, class B>
OrderedDict<K, V> rebuild(Tag<OrderedDict<K, V>>, const OrderedDict<A, B>& x) {
  return {rebuild(Tag<Dict<K, V>>(), x)};
}

}  // namespace py
