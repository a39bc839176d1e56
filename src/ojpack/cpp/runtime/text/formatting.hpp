// `format(x, spec)`, and integers in bases 2, 8 and 16.
#pragma once
#include "../containers/list.hpp"
#include "../numbers/bigint_bits.hpp"
#include "float_text.hpp"
#include "parsing.hpp"

namespace py {

// The size of `x` in base `2**bits`.
inline Str power_of_two_digits(const BigInt& x, int bits, bool is_upper) {
  Digits a = x;
  Buffer out;
  Small count = max((bit_length(x) + bits - 1) / bits, 1);
  out.reserve(count);
  for (Small at = count * bits; (at -= bits) >= 0;) {
    Word digit =
        (a[at / 64] >> at % 64 | a[at / 64 + 1] << 1 << (63 - at % 64)) & ((1 << bits) - 1);
    out.push(digit + (digit < 10 ? '0' : is_upper ? 'A' - 10 : 'a' - 10));
  }
  return Str(out);
}

// `bin`, `oct` and `hex`.
template <class Int> Str in_base(const Int& x, const char* prefix, int bits) {
  return concat(x < 0 ? "-" : "", prefix, power_of_two_digits(widened(x), bits, false));
}

// [[fill]align][sign][z][#][0][width][grouping][.precision][type]
// Uses: add:str compare:str takes:str
struct Spec {
  Str fill = Str(" ");
  char align = 0, sign = 0, grouping = 0, type = 0;
  bool is_alternate, drops_negative_zero;
  Small width, precision = -1;
  Spec(const Str& spec, char usual_align) {
    Span text = spec;
    Small at = spec ? spec.offset(1) : 0;
    auto take = [&](const char* among) {
      return at < text.bytes && text.data[at] && strchr(among, text.data[at]) ? text.data[at++] : 0;
    };
    auto number = [&] {
      Small value = 0;
      for (int left = 18; left-- && Word(text[at] - '0') < 10;)
        value = value * 10 + text[at++] - '0';
      return value;
    };
    bool has_fill = (align = take("<>^="));
    if (has_fill)
      fill = spec.character(0);
    else
      at = 0, align = take("<>^=");
    sign = take("+- "), drops_negative_zero = take("z"), is_alternate = take("#");
    if (!has_fill && take("0")) {
      fill = Str("0");
      if (usual_align == '>') usual_align = '=';
    }
    if (!align) align = usual_align;
    width = number(), grouping = take(",_");
    if (take(".")) {
      Small start = at;
      precision = number();
      require(at > start);
    }
    type = take("bcdeEfFgGnosxX%");
    require(at == text.bytes);
  }
  static void require(bool is_valid) {
    if (!is_valid) raise("ValueError", "Invalid format specifier", reworded);
  }
  Str padded(const Str& prefix, const Str& text) const {
    Small extra = width - prefix.size() - text.size(), left = align == '<'   ? 0
                                                              : align == '^' ? extra / 2
                                                                             : extra;
    if (extra <= 0) return prefix + text;
    Str before = repeat_text(fill, left);
    return concat(align == '=' ? prefix + before : before + prefix, text,
                  repeat_text(fill, extra - left));
  }
  // `text` starts with `whole` digits, which are put in groups of `group`.
  Str number(bool is_negative, const char* mark, Str text, Small whole, int group) const {
    Str prefix = concat(is_negative ? "-" : sign == '+' ? "+" : sign == ' ' ? " " : "", mark);
    if (grouping && whole) {
      Small count = whole, least = align == '=' && fill == Str("0")
                                       ? width - prefix.size() - text.size() + whole
                                       : 0;
      while (count + (count - 1) / group < least) ++count;
      Buffer out;
      for (Small left = count; left--;) {
        out.push(left < whole ? text.span().data[whole - 1 - left] : '0');
        if (left && left % group == 0) out.push(grouping);
      }
      text = concat(Span(out), text.part(whole, text.size()));
    }
    return padded(prefix, text);
  }
};

inline Str format_text(const Str& x, const Str& spec) {
  Spec s(spec, '<');
  s.require((!s.type || s.type == 's') && !s.sign && !s.is_alternate && !s.grouping &&
            s.align != '=' && !s.drops_negative_zero);
  return s.padded({}, s.precision < 0 ? x : x.slice(0, s.precision));
}

inline Str format_float(double x, const Str& spec) {
  Spec s(spec, '>');
  s.require(!s.type || strchr("eEfFgGn%", s.type));
  char style = s.type == '%' ? 'f' : s.type == 'n' ? 'g' : s.type ? s.type | 32 : 0;
  double size = abs(x) * (s.type == '%' ? 100 : 1);
  Small precision = s.precision < 0 ? 6 : s.precision;
  Buffer out, suffix;
  if (!is_finite(size) || (!style && s.precision < 0)) {
    put(out, size);
  } else if (style == 'e' || style == 'f') {
    put_rounded(out, size, style, precision);
  } else {
    precision = max(precision, 1);
    put_rounded(out, size, 'e', precision - 1);
    out.push(0);
    Small exponent = atoi(strchr(out.data, 'e') + 1);
    --out.used;
    if (exponent >= -4 && exponent < precision - !style)
      out.used = 0, put_rounded(out, size, 'f', precision - 1 - exponent);
  }
  if (is_finite(size)) {
    if (char* e = (char*)memchr(out.data, 'e', out.used))
      suffix.add({e, out.data + out.used - e}), out.used = e - out.data;
    bool has_point = memchr(out.data, '.', out.used);
    if (s.is_alternate && !has_point) out.push('.');
    if (!s.is_alternate && has_point && style != 'e' && style != 'f') {
      while (out.data[out.used - 1] == '0') --out.used;
      out.used -= out.data[out.used - 1] == '.';
    }
    if (!style && !suffix.used && !memchr(out.data, '.', out.used)) out.add(".0");
  }
  out.add(suffix);
  if (s.type == '%') out.push('%');
  Small whole = 0;
  while (whole < out.used && Word(out.data[whole] - '0') < 10) ++whole;
  bool is_zero = is_finite(size), is_upper = s.type && s.type != '%' && s.type < 'a';
  for (Small i = 0; i < out.used; ++i) {
    is_zero &= i >= out.used - suffix.used || Word(out.data[i] - '1') >= 9;
    if (is_upper && out.data[i] >= 'a') out.data[i] -= 32;
  }
  return s.number(x == x && __builtin_signbit(x) && !(is_zero && s.drops_negative_zero), "",
                  Str(out), whole, 3);
}

inline Str format_int(const BigInt& x, const Str& spec) {
  Spec s(spec, '>');
  // With: double
  if (s.type && strchr("eEfFgG%", s.type)) return format_float(double(x), spec);
  if (s.type && strchr("eEfFgG%", s.type)) unsupported("this format for an int");
  s.require(s.precision < 0 && !s.drops_negative_zero && (!s.type || strchr("bcdnoxX", s.type)));
  if (s.type == 'c') return s.padded({}, chr(x));
  int bits = s.type == 'b' ? 1 : s.type == 'o' ? 3 : (s.type | 32) == 'x' ? 4 : 0;
  s.require(!bits || s.grouping != ',');
  Str digits = bits ? power_of_two_digits(x, bits, s.type == 'X') : concat(x < 0 ? -x : x);
  char mark[3] = {bits && s.is_alternate ? '0' : '\0', s.type};
  return s.number(x < 0, mark, digits, digits.size(), bits ? 4 : 3);
}

// The argument for `{i}` in `str.format(*items)`.
template <class T> T field(const List<T>& items, Index i) {
  if (i.value >= items.size()) raise("IndexError", "too few arguments for the format", reworded);
  return items[i];
}

template <class T> Str format(const T& x, const Str& spec) {
  if (!spec) return concat(x);
  if constexpr (Sum<T>)
    return x.visit([&](const auto& member) { return format(member, spec); });
  else if constexpr (Same<T, Str>)
    return format_text(x, spec);
  else if constexpr (Machine<T> || Integer<T>)
    return format_int(widened(std::conditional_t<Machine<T>, Int64, T>(x)), spec);
  else if constexpr (Real<T>)
    return format_float(x, spec);
  else
    raise("TypeError", "unsupported format string for this type", reworded);
}

}  // namespace py
