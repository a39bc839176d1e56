// Tuples of a fixed length. They are values, and need no allocation.
#pragma once
#include "../core/exceptions.hpp"
#include "../iterators/cursors.hpp"

namespace py {

template <Word i, class T> struct Field { T value{}; };

template <class Positions, class... T> struct Fields;
template <size_t... i, class... T> struct Fields<std::index_sequence<i...>, T...> : Field<i, T>... {
  // Calls `f` with all the fields.
  template <class F> auto apply(F f) const { return f(Field<i, T>::value...); }
};

template <class... T> struct Tuple : Fields<std::index_sequence_for<T...>, T...> {
  Tuple() = default;
  Tuple(T... fields) requires(sizeof...(T) > 0)
      : Fields<std::index_sequence_for<T...>, T...>{{std::move(fields)}...} {}
  Small size() const { return sizeof...(T); }
};

// With: Tuple
template <class... T> Tuple(T...) -> Tuple<T...>;

// With: Tuple
template <Word i, class T> const T& get(const Field<i, T>& field) { return field.value; }
// With: Tuple
template <Word i, class T> T& get(Field<i, T>& field) { return field.value; }
// With: Tuple
template <Word i, class T> T&& get(Field<i, T>&& field) { return std::move(field.value); }

// With: compare:tuple
template <int r, Word i = 0, class... A, class... B>
inline bool relate(const Tuple<A...>& a, const Tuple<B...>& b) {
  if constexpr (i == sizeof...(A) || i == sizeof...(B))
    return holds<r>(sizeof...(A), sizeof...(B));
  else if (matches(get<i>(a), get<i>(b)))
    return relate<r, i + 1>(a, b);
  else
    return r != Equal && compare<r>(get<i>(a), get<i>(b));
}

template <class... To, class... From>
requires(sizeof...(To) == sizeof...(From)) Tuple<To...> rebuild(Tag<Tuple<To...>>,
                                                                const Tuple<From...>& x) {
  return x.apply([](const From&... fields) { return Tuple<To...>(convert<To>(fields)...); });
}

}  // namespace py

// With: Tuple
template <class... T>
struct std::tuple_size<py::Tuple<T...>> : std::integral_constant<size_t, sizeof...(T)> {};

// With: Tuple
template <size_t i, class... T> struct std::tuple_element<i, py::Tuple<T...>> {
  using type = std::decay_t<decltype(py::get<i>(std::declval<py::Tuple<T...>>()))>;
};
