// defaultdict and Counter.
#pragma once
#include "../iterators/sorting.hpp"
#include "dict.hpp"

namespace py {

template <class V> struct Factory : Object {
  virtual V operator()() = 0;
  virtual ~Factory() = default;
};

template <class K, class V> struct DefaultDict : Dict<K, V> {
  Handle<Factory<V>> factory;
  V& operator[](const K& key) const {
    Small i = this->body->lookup(key);
    return i < 0 ? add_default(key) : this->body->entries[i].value;
  }
  V& add_default(K key) const {
    DefaultDict held = *this;
    if (!factory.body) missing_key(key);
    V value = (*factory.body)();
    return held.body->entry(std::move(key), V()).value = std::move(value);
  }
  V& place(const K& key) const { return (*this)[key]; }
};

template <class K, class V, class F> DefaultDict<K, V> defaultdict(F function) {
  struct Calling final : Factory<V> {
    F called;
    explicit Calling(F from) : called(std::move(from)) {}
    V operator()() override { return called(); }
  };
  return {Dict<K, V>::fresh(), Handle<Factory<V>>(new Calling(std::move(function)))};
}

template <class K, class V, class A, class B>
DefaultDict<K, V> rebuild(Tag<DefaultDict<K, V>>, const DefaultDict<A, B>& x) {
  auto made = defaultdict<K, V>([from = x.factory] { return convert<V>((*from.body)()); });
  return {rebuild(Tag<Dict<K, V>>(), x), x.factory.body ? made.factory : Handle<Factory<V>>()};
}

template <class K, class V> struct Counter : Dict<K, V> {
  static V zero() {
    if constexpr (Sum<V>) return convert<V>(0);
    return V();
  }
  V operator[](const K& key) const { return this->get(key, zero()); }
  V& place(K key) const { return this->body->entry(std::move(key), zero()).value; }
  // Counts items, or adds the counts of a dict. `sign` is -1 to subtract.
  template <class Items> Counter tally(const Items& items, int sign = 1) const {
    Counter held = *this;
    auto add = [&](K key, V amount) {
      V& total = held.place(std::move(key));
      total = sign > 0 ? total + amount : total - amount;
    };
    if constexpr (requires { items.items(); })
      for (auto [key, amount] : items.items()) add(key, amount);
    else
      for (auto&& item : items) add(item, 1);
    return held;
  }
  List<Tuple<K, V>> most_common(Bound limit = {}) const {
    auto all = sorted_by(
        this->items(), [](const Tuple<K, V>& pair) { return py::get<1>(pair); }, true);
    return limit.is_given ? all.slice(0, max(limit.value, 0)) : all;
  }
  List<K> elements() const {
    auto all = list<K>();
    for (auto [key, amount] : this->items())
      for (Small i = Index(amount); i > 0; --i) all.append(key);
    return all;
  }
  // The positive results of `+`, `-`, `|` or `&`.
  Counter combined(char operation, const Counter& other) const {
    Counter made{this->fresh()};
    auto keep = [&](const K& key, V a, V b) {
      V result = operation == '+'   ? a + b
                 : operation == '-' ? a - b
                 : operation == '|' ? max(a, b)
                                    : min(a, b);
      if (result > 0) made.set(key, result);
    };
    for (auto [key, amount] : this->items()) keep(key, amount, other[key]);
    if (operation != '&')
      for (auto [key, amount] : other.items())
        if (!this->contains(key)) keep(key, 0, amount);
    return made;
  }
  Counter combine(char operation, const Counter& other) const {
    Counter made = combined(operation, other);
    this->clear();
    return this->body->fill_from(*made.body), *this;
  }
};

template <class K, class V> Counter<K, V> counter() { return {Dict<K, V>::fresh()}; }

// A missing key counts as 0.
template <int r, class K, class V>
bool relate_counts(const Counter<K, V>& a, const Counter<K, V>& b) {
  bool differs = false;
  for (const Counter<K, V>& side : {a, b})
    for (K key : side) {
      if (!compare<r | Equal>(a[key], b[key])) return false;
      differs |= a[key] != b[key];
    }
  return r & Equal || differs;
}

// With: compare:Counter
template <int r, class K, class V> bool relate(const Counter<K, V>& a, const Counter<K, V>& b) {
  return relate_counts<r>(a, b);
}

template <class K, class V, class A, class B>
Counter<K, V> rebuild(Tag<Counter<K, V>>, const Counter<A, B>& x) {
  return {rebuild(Tag<Dict<K, V>>(), x)};
}

}  // namespace py
