// `itertools`.
#pragma once
#include "../iterators/iterator.hpp"
#include "../iterators/lazy.hpp"

namespace py {

template <class T> struct Counting : Lazy<Counting<T>, T> {
  T at, step;
  bool next(T& item) { return item = at, at = at + step, true; }
};

template <class T> Counting<T> count_from(T start, T step) { return {{}, start, step}; }

template <class T> struct Repeating : Lazy<Repeating<T>, T> {
  T value;
  Bound times;
  bool next(T& item) {
    return (!times.is_given || (times.value > 0 && times.value--)) && (item = value, true);
  }
};

template <class T> Repeating<T> repeat_item(T value, Bound times = {}) {
  return {{}, value, times};
}

template <class Cursor> struct Cycling : Lazy<Cycling<Cursor>, typename Cursor::Item> {
  Cursor cursor;
  List<typename Cursor::Item> seen;
  Small at = -1;
  bool next(typename Cursor::Item& item) {
    if (at < 0 && cursor.next(item)) return seen.append(item), true;
    return seen.size() && (item = seen[at = (at + 1) % seen.size()], true);
  }
};

template <class Items> Cycling<CursorOf<Items>> cycle(const Items& items) {
  return {{}, items.iter(), list<ItemOf<Items>>()};
}

template <class T, class Cursor, class F> struct Accumulated : Lazy<Accumulated<T, Cursor, F>, T> {
  Cursor cursor;
  F f;
  T total{};
  bool has_total = false, owes_initial = false;
  bool next(T& item) {
    if (!std::exchange(owes_initial, false)) {
      typename Cursor::Item given{};
      if (!cursor.next(given)) return false;
      if (!std::exchange(has_total, true))
        total = convert<T>(given);
      else if constexpr (Same<F, None>)
        total = total + T(given);
      else
        total = convert<T>(f(total, given));
    }
    return item = total, true;
  }
};

template <class Int> struct AddAs {
  template <class A, class B> Int operator()(const A& a, const B& b) const {
    return convert<Int>(a) + convert<Int>(b);
  }
};

template <class T, class Items, class F>
Accumulated<T, CursorOf<Items>, F> accumulate(const Items& items, F f) {
  return {{}, items.iter(), f};
}

template <class T, class Items, class F>
Accumulated<T, CursorOf<Items>, F> accumulate(const Items& items, F f, T initial) {
  return {{}, items.iter(), f, initial, true, true};
}

template <class Cursor> struct Chained : Lazy<Chained<Cursor>, ItemOf<typename Cursor::Item>> {
  using Item = ItemOf<typename Cursor::Item>;
  Cursor outer;
  Iterator<Item> inner = {};
  bool next(Item& item) {
    for (typename Cursor::Item part{}; !inner.body || !inner.next(item); inner = part)
      if (!outer.next(part)) return false;
    return true;
  }
};

template <class Parts> Chained<CursorOf<Parts>> chain_star(const Parts& parts) {
  return {{}, parts.iter()};
}

template <class T, class... Parts> auto chain(const Parts&... parts) {
  return chain_star(list<Iterator<T>>({Iterator<T>(parts)...}));
}

template <class Cursor> struct Sliced : Lazy<Sliced<Cursor>, typename Cursor::Item> {
  Cursor cursor;
  Small wanted, stop, step, at = 0;
  bool next(typename Cursor::Item& item) {
    for (; at < wanted; ++at)
      if (!cursor.next(item)) return false;
    if (at >= stop || !cursor.next(item)) return false;
    return wanted = at++ + min(step, stop - wanted), true;
  }
};

template <class Items>
Sliced<CursorOf<Items>> islice(const Items& items, Bound start, Bound stop, Bound step = {}) {
  if (start.value < 0 || stop.value < 0 || (step.is_given && step.value < 1))
    raise("ValueError", "the arguments of islice() must be None or not negative", reworded);
  return {{},
          items.iter(),
          start.value,
          stop.is_given ? stop.value : 1LL << 62,
          step.is_given ? step.value : 1};
}

template <class F, class Cursor>
struct TakenWhile : Lazy<TakenWhile<F, Cursor>, typename Cursor::Item> {
  F f;
  Cursor cursor;
  bool goes_on = true;
  bool next(typename Cursor::Item& item) {
    return goes_on = goes_on && cursor.next(item) && truth(f(item));
  }
};

template <class F, class Items> TakenWhile<F, CursorOf<Items>> takewhile(F f, const Items& items) {
  return {{}, f, items.iter()};
}

template <class F, class Items> auto dropwhile(F f, const Items& items) {
  return filter(
      [f, drops = true](const ItemOf<Items>& item) mutable {
        return !(drops = drops && truth(f(item)));
      },
      items);
}

template <class Items, class Flags> auto compress(const Items& items, const Flags& flags) {
  using Pair = Tuple<ItemOf<Items>, ItemOf<Flags>>;
  return map([](const Pair& pair) { return get<0>(pair); },
             filter([](const Pair& pair) { return truth(get<1>(pair)); }, zip(items, flags)));
}

template <class T, class Cursor> struct Paired : Lazy<Paired<T, Cursor>, Tuple<T, T>> {
  Cursor cursor;
  T last{};
  bool has_started = false;
  bool next(Tuple<T, T>& pair) {
    if (!std::exchange(has_started, true) && !cursor.next(last)) return false;
    get<0>(pair) = last;
    return cursor.next(last) && (get<1>(pair) = last, true);
  }
};

template <class Items> Paired<ItemOf<Items>, CursorOf<Items>> pairwise(const Items& items) {
  return {{}, items.iter()};
}

template <class Result, class Fill, class... Cursors>
struct ZippedLongest : Lazy<ZippedLongest<Result, Fill, Cursors...>, Result> {
  Fill fill;
  Tuple<Cursors...> cursors;
  template <Word i = 0> bool next(Result& items) {
    if constexpr (i == sizeof...(Cursors)) {
      return false;
    } else {
      using Slot = std::decay_t<decltype(get<i>(items))>;
      typename std::decay_t<decltype(get<i>(cursors))>::Item item{};
      bool has_item = get<i>(cursors).next(item);
      get<i>(items) = has_item ? convert<Slot>(item) : convert<Slot>(fill);
      return next<i + 1>(items) || has_item;
    }
  }
};

template <class Result, class Fill, class... Items>
ZippedLongest<ItemOf<Result>, Fill, CursorOf<Items>...> zip_longest(Fill fill,
                                                                    const Items&... items) {
  return {{}, fill, {items.iter()...}};
}

// What `groupby` and the iterator of its current group share.
template <class K, class Cursor, class F> struct Grouping : Object {
  Cursor cursor;
  F f;
  typename Cursor::Item item{};
  K key{}, group_key{};
  bool has_item = false;
  Small group = 0;
  // Reads an item and its key, unless one is waiting.
  bool peek() {
    if (has_item || !cursor.next(item)) return has_item;
    if constexpr (Same<F, None>)
      key = item;
    else
      key = f(item);
    return has_item = true;
  }
};

template <class State, class T> struct Group : Lazy<Group<State, T>, T> {
  Handle<State> state;
  Small number;
  bool next(T& item) {
    State& s = *state.body;
    if (s.group != number || !s.peek() || !matches(s.group_key, s.key)) return false;
    return s.has_item = false, item = s.item, true;
  }
};

template <class State, class K, class T>
struct Groups : Lazy<Groups<State, K, T>, Tuple<K, Iterator<T>>> {
  Handle<State> state;
  bool next(Tuple<K, Iterator<T>>& pair) {
    State& s = *state.body;
    for (++s.group; s.peek() && s.group > 1 && matches(s.group_key, s.key);) s.has_item = false;
    return s.has_item && (pair = {s.group_key = s.key, Group<State, T>{{}, state, s.group}}, true);
  }
};

template <class K, class Items, class F = None> auto groupby(const Items& items, F key = {}) {
  using State = Grouping<K, CursorOf<Items>, F>;
  return Groups<State, K, ItemOf<Items>>{{}, Handle(new State{{}, items.iter(), key})};
}

// One half of `tee`. Both halves share the source, and the items that it has given.
template <class T> struct Branch : Lazy<Branch<T>, T> {
  Iterator<T> source;
  List<T> seen;
  Small at = 0;
  bool next(T& item) {
    if (at == seen.size() && source.next(item)) seen.append(item);
    return at < seen.size() && (item = seen[at++], true);
  }
};

template <class Items, class T = ItemOf<Items>>
Tuple<Iterator<T>, Iterator<T>> tee(const Items& items) {
  Branch<T> branch{{}, items, list<T>()};
  return {branch, branch};
}

}  // namespace py
