// Values as text: `put` adds to a buffer what `str` would give.
#pragma once
#include <charconv>
#include "../core/instances.hpp"
#include "../numbers/bigint.hpp"
#include "str.hpp"

namespace py {

inline void put(Buffer& out, Int64 x) {
  if (out.used + 20 > out.capacity) out.reserve(out.used + 32);
  out.used = std::to_chars(out.data + out.used, out.data + out.capacity, x.value).ptr - out.data;
}

// Python refuses to convert longer numbers, unless the program raises the limit.
Small digit_limit = 4300;

// Adds the size of `a`. Zeros fill up `width`, a multiple of 18. The time is quadratic.
void put_digits(Buffer& out, const Digits& a, Small width) {
  Word rest, unit = 1e18;
  BigInt high = divide_by_digit(a, unit, rest);
  if (!high && width <= 0) return put(out, Int64(rest));
  if (high || width > 18) put_digits(out, high, width - 18);
  char text[20];
  std::to_chars(text, text + 20, unit + rest);
  out.add({text + 1, 18});
}

// With: set_int_max_str_digits
inline void put_many_digits(Buffer& out, const BigInt& x);

PY_APART void put(Buffer& out, const BigInt& x) {
  if (x.is_small()) return put(out, Int64(x.clamped()));
  Buffer text;
  bool fits = x.box()->used <= digit_limit / 19 + 1;
  // With: set_int_max_str_digits
  if (fits) put_many_digits(text, x);
  if (fits && !text.used) put_digits(text, x, 0);
  if (!fits || text.used > digit_limit)
    raise("ValueError",
          "Exceeds the limit (4300) for integer string conversion; use "
          "sys.set_int_max_str_digits() to increase the limit");
  if (x < 0) out.push('-');
  out.add(text);
}

inline void put(Buffer& out, Int128 x) { put(out, widened(x)); }

template <class T> void put(Buffer& out, const T& x) {
  if constexpr (Sum<T>)
    x.visit([&](const auto& member) { put(out, member); });
  else if constexpr (Same<T, bool>)
    out.add(x ? "True" : "False");
  else if constexpr (Machine<T>)
    put(out, Int64(x));
  else if constexpr (Same<T, None> || Same<T, Never>)
    out.add("None");
  else if constexpr (requires { x->py_str(); })
    out.add(T(x)->py_str());
  else if constexpr (Real<T>)
    put_float(out, x, Tag<T>());
  // With: show
  else if constexpr (Same<T, Bytes> || !std::is_convertible_v<T, Span>)
    put_object(out, x);
  else
    out.add(x);
}

Str concat(const auto&... parts) {
  Buffer out;
  (put(out, parts), ...);
  return Str(out);
}

template <class T> Str str(const T& x) {
  if constexpr (Same<T, Str>)
    return x;
  else
    return concat(x);
}

}  // namespace py
