// `itertools`: products, permutations and combinations. Each steps a list of positions.
#pragma once
#include "../iterators/lazy.hpp"

namespace py {

// Gives a VarTuple, or a Tuple where the translator knows the length.
template <class Result, class T, char kind>
struct Selections : Lazy<Selections<Result, T, kind>, Result> {
  // A product has one pool for each place. The others have one in all.
  List<List<T>> sources;
  List<Small> positions;
  Small count;
  bool has_ended, has_started = false;
  bool advance() {
    Small *at = positions.body->data, size = kind == 'x' ? 0 : sources[0].size(), i = count - 1;
    if (kind == 'p') {
      // The next permutation of all the positions, after the last one that starts the same.
      auto flip = [&](Small from) {
        for (Small to = size - 1; from < to;) std::swap(at[from++], at[to--]);
      };
      flip(count);
      for (i = size - 2; i >= 0 && at[i] > at[i + 1];) --i;
      if (i < 0) return false;
      Small j = size - 1;
      while (at[j] < at[i]) --j;
      return std::swap(at[i], at[j]), flip(i + 1), true;
    }
    while (i >= 0 && at[i] == (kind == 'x'   ? sources[i].size() - 1
                               : kind == 'c' ? size - count + i
                                             : size - 1))
      --i;
    if (i < 0) return false;
    for (++at[i]; ++i < count;) at[i] = kind == 'x' ? 0 : at[i - 1] + (kind == 'c');
    return true;
  }
  bool next(Result& result) {
    if (has_ended || (has_ended = std::exchange(has_started, true) && !advance())) return false;
    auto item = [&](Small i) {
      return sources.body->data[kind == 'x' ? i : 0].body->data[positions.body->data[i]];
    };
    if constexpr (Same<Result, VarTuple<T>>) {
      result = Result::with_room(count);
      for (Small i = 0; i < count; ++i) ::new (result.body->data + i) T(item(i));
      result.body->used = count;
    } else {
      [&]<size_t... i>(std::index_sequence<i...>) { result = {item(i)...}; }
      (std::make_index_sequence<std::tuple_size<Result>::value>());
    }
    return true;
  }
};

// `kind` is 'p' for permutations, 'c' for combinations, and 'r' for those with replacement.
template <char kind, class Result, class Items>
auto selections(const Items& items, Bound length = {}) {
  auto pool = to_list(items);
  Small count = length.is_given ? length.value : pool.size();
  if (count < 0) raise("ValueError", "r must be non-negative", reworded);
  bool is_empty = count > pool.size() && (kind != 'r' || !pool.size());
  auto positions = list<Small>();
  for (Small i = 0; !is_empty && i < (kind == 'p' ? pool.size() : count); ++i)
    positions.append(kind == 'r' ? 0 : i);
  return Selections<ItemOf<Result>, ItemOf<Items>, kind>{
      {}, list({pool}), positions, count, is_empty};
}

template <class Result, class Parts> auto product_star(const Parts& parts, Index times = 1) {
  using T = ItemOf<ItemOf<Parts>>;
  if (times.value < 0) raise("ValueError", "repeat argument cannot be negative", reworded);
  auto sources = list<List<T>>();
  bool is_empty = false;
  for (auto&& part : parts)
    sources.append(to_list(part)), is_empty |= times.value && !sources[-1].size();
  sources = repeat(sources, times);
  return Selections<ItemOf<Result>, T, 'x'>{
      {}, sources, repeat(list<Small>({0}), sources.size()), sources.size(), is_empty};
}

template <class Result, class... Items> auto product_of(Index times, const Items&... items) {
  return product_star<Result>(list({to_list(items)...}), times);
}

// The product of iterables whose items may differ in type.
template <class... T> struct Product : Lazy<Product<T...>, Tuple<T...>> {
  Tuple<List<T>...> sources;
  Small positions[sizeof...(T)] = {};
  bool has_ended = sources.apply([](const auto&... pool) { return (!pool.size() || ...); });
  // Writes the items from place `i` on, and tells whether their positions wrapped around.
  template <Word i> bool fill(Tuple<T...>& items) {
    if constexpr (i == sizeof...(T)) {
      return true;
    } else {
      get<i>(items) = get<i>(sources).body->data[positions[i]];
      return fill<i + 1>(items) && ++positions[i] == get<i>(sources).size() && !(positions[i] = 0);
    }
  }
  bool next(Tuple<T...>& items) { return !has_ended && (has_ended = fill<0>(items), true); }
};

template <class... Items> Product<ItemOf<Items>...> product(const Items&... items) {
  return {{}, {to_list(items)...}};
}

}  // namespace py
