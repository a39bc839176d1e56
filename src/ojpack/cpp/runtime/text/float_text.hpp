// Floats as text, and from text.
#pragma once
#include <charconv>
#include "../numbers/floats.hpp"
#include "characters.hpp"

namespace py {

// Adds what printf's `%.{precision}{style}` would, for the styles `e` and `f`.
inline void put_rounded(Buffer& out, double x, char style, Small precision) {
  out.reserve(out.used + precision + 330);
  auto format = style == 'e' ? std::chars_format::scientific : std::chars_format::fixed;
  out.used = std::to_chars(out.data + out.used, out.data + out.capacity, x, format, precision).ptr -
             out.data;
}

// The fewest digits that read back as `x`. The tag lets `put` find this later overload.
// With: double
inline void put_float(Buffer& out, double x, Tag<double>) {
  if (x != x) return out.add("nan");
  double size = abs(x);
  bool is_fixed = size == 0 || (size >= 1e-4 && size < 1e16);
  char text[40];
  char* end = std::to_chars(text, text + 40, x,
                            is_fixed ? std::chars_format::fixed : std::chars_format::scientific)
                  .ptr;
  out.add({text, end - text});
  if (is_fixed && x == Small(x)) out.add(".0");
}

template <bool u> double parse_float(const Text<u>& x) {
  Buffer spare;
  Span text = plain_number<u>(x, spare);
  auto is_digit = [&](Small i) {
    return i >= 0 && i < text.bytes && text.data[i] >= '0' && text.data[i] <= '9';
  };
  // Up to 15 digits and a point: one division is exact.
  Small digits = 0, scale = 0, at = text.bytes && text.data[0] == '-', start = at;
  for (; at < text.bytes && at < 16; ++at)
    if (is_digit(at))
      digits = digits * 10 + text.data[at] - '0', scale *= 10;
    else if (text.data[at] == '.' && !scale && at > start)
      scale = 1;
    else
      break;
  if (at == text.bytes && at > start && digits < 1LL << 53)
    return (start ? -1. : 1.) * digits / max(scale, 1);
  Buffer plain;
  for (Small i = 0; i < text.bytes; ++i)
    if (text.data[i] != '_' || !is_digit(i - 1) || !is_digit(i + 1)) plain.push(text.data[i]);
  plain.push(0);
  char* end;
  double value = strtod(plain.data, &end);
  // strtod also reads hexadecimal and `nan(...)`.
  if (plain.used == 1 || end != plain.data + plain.used - 1 || strpbrk(plain.data, "xX("))
    raise("ValueError", concat("could not convert string to float: ", describe(x)));
  return value;
}

// `round(x, digits)`, of the exact binary value.
inline double round_float(double x, Index digits) {
  if (!is_finite(x) || digits.value > 323) return x;
  if (digits.value < -308) return 0 * x;
  if (x == 0) return digits.value ? 0 : x;
  Buffer text;
  put_rounded(text, x, 'f', digits.value < 0 ? 1100 : digits.value);
  if (digits.value < 0) {
    // Round at the same place, counted from the first digit.
    Small start = x < 0,
          kept = (char*)memchr(text.data, '.', text.used) - text.data - start + digits;
    double half = __builtin_pow(10, -digits.value) / 2;
    text.used = 0;
    if (kept > 0)
      put_rounded(text, x, 'e', kept - 1);
    else
      text.add(concat(x < 0 ? "-" : "", kept == 0 && abs(x) > half ? "1e" : "0e", -digits.value));
  }
  text.push(0);
  double rounded = strtod(text.data, nullptr);
  if (!is_finite(rounded)) raise("OverflowError", "overflow occurred during round");
  return __builtin_copysign(rounded, x);
}

}  // namespace py
