// The methods of str and bytes about letters and digits.
#pragma once
#include "../containers/dict.hpp"
#include "characters.hpp"

namespace py {

// What a character is, as bits. White space has none of these.
inline constexpr int Lower = 1, Upper = 2, Letter = 3, Digit = 4;

// For ASCII and the Russian alphabet. Python's full tables are too large to include.
template <bool unicode> int kind_of(Small c) {
  if (c < 0x80 || !unicode)
    return Word(c - 'a') < 26 ? Lower : Word(c - 'A') < 26 ? Upper : Word(c - '0') < 10 ? Digit : 0;
  if (c < 0x400 || c >= 0x460)
    unsupported("the case or the kind of a character that is neither ASCII nor Cyrillic");
  return c < 0x430 ? Upper : Lower;
}

// Calls `f(code, kind)` for each character, for as long as it returns true.
template <bool u, class F> bool each_character(const Text<u>& x, F f) {
  Span text = x;
  for (Small at = 0; at < text.bytes;) {
    Small c = u ? read_character(text, at) : (unsigned char)text.data[at++];
    if (!f(c, kind_of<u>(c))) return false;
  }
  return true;
}

// `isalpha`, `isdigit` and `isalnum`.
template <bool u> bool consists_of(const Text<u>& text, int kinds) {
  return text && each_character(text, [=](Small, int kind) { return kind & kinds; });
}

// `islower` and `isupper`.
template <bool u> bool has_only_case(const Text<u>& text, int wanted) {
  int seen = 0;
  each_character(text, [&](Small, int kind) { return seen |= kind, true; });
  return (seen & Letter) == wanted;
}

// `choose(kind, kind before, is first)` tells whether a letter becomes upper case.
template <bool u, class F> Text<u> recased(const Text<u>& text, F choose) {
  Buffer out;
  int before = 0;
  each_character(text, [&](Small c, int kind) {
    if (kind & Letter && choose(kind, before, !out.used) != (kind == Upper))
      c += (kind == Upper ? 1 : -1) * (c >= 0x400 && (c < 0x410 || c >= 0x450) ? 80 : 32);
    before = kind;
    return u && c >= 0x80 ? out.add(chr(c)) : out.push(c), true;
  });
  return Text<u>(out);
}

// `lower` and `upper`, which change the letters from `first` on.
template <bool u> Text<u> with_one_case(const Text<u>& text, char first) {
  if (!text.is_plain()) return recased(text, [=](int, int, bool) { return first == 'a'; });
  Buffer out;
  out.add(text);
  for (char *at = out.data, *end = at + out.used; at < end; ++at)
    *at ^= (Word(*at - first) < 26) * 32;
  return Text<u>(out);
}

template <bool u> Text<u> lower(const Text<u>& text) { return with_one_case(text, 'A'); }
template <bool u> Text<u> upper(const Text<u>& text) { return with_one_case(text, 'a'); }
template <bool u> Text<u> swapcase(const Text<u>& text) {
  return recased(text, [](int kind, int, bool) { return kind == Lower; });
}
template <bool u> Text<u> capitalize(const Text<u>& text) {
  return recased(text, [](int, int, bool is_first) { return is_first; });
}
template <bool u> Text<u> title(const Text<u>& text) {
  return recased(text, [](int, int before, bool) { return !(before & Letter); });
}

// Uses: compare:str
template <bool u> bool istitle(const Text<u>& text) {
  return title(text) == text &&
         !each_character(text, [](Small, int kind) { return kind != Upper; });
}

template <bool u> bool isspace(const Text<u>& text) {
  return text && !without<u>(text, 1, &space_at<u>).bytes;
}

// `str.maketrans(from, to, deleted)`
template <class D> D maketrans(const Str& from, const Str& to, const Str& deleted) {
  if (from.size() != to.size())
    raise("ValueError", "the first two maketrans arguments must have equal length", reworded);
  D table = D::fresh();
  for (Small i = 0; i < from.size(); ++i)
    table.set(ord(from[i]), convert<typename D::Value>(ord(to[i])));
  for (Str c : deleted) table.set(ord(c), convert<typename D::Value>(none));
  return table;
}

// `str.maketrans(table)`
template <class D, class V> D maketrans(const Dict<Str, V>& given) {
  D table = D::fresh();
  for (auto [key, value] : given.items()) {
    if (key.size() != 1)
      raise("ValueError", "string keys in translate table must be of length 1", reworded);
    table.set(ord(key), convert<typename D::Value>(value));
  }
  return table;
}

template <class T> void put_translated(Buffer& out, const T& x) {
  if constexpr (Sum<T>)
    x.visit([&](const auto& member) { put_translated(out, member); });
  else if constexpr (Same<T, Str>)
    out.add(x);
  else if constexpr (Integer<T>)
    out.add(chr(x));
  else if constexpr (!Same<T, None>)
    raise("TypeError", "character mapping must return integer, None or str", reworded);
}

template <class K, class V> Str translate(const Str& text, const Dict<K, V>& table) {
  Buffer out;
  for (Str c : text)
    if (Small i = table.body->lookup(ord(c)); i < 0)
      out.add(c);
    else
      put_translated(out, table.body->entries[i].value);
  return Str(out);
}

// `bytes.maketrans`
inline Bytes byte_table(Span from, Span to) {
  if (from.bytes != to.bytes)
    raise("ValueError", "maketrans arguments must have same length", reworded);
  Buffer table;
  for (int code = 0; code < 256; ++code) table.push(code);
  for (Small i = 0; i < from.bytes; ++i) table.data[(unsigned char)from[i]] = to[i];
  return Bytes(table);
}

inline Bytes translate_bytes(Span text, Span table, Span deleted) {
  if (table.bytes != 256)
    raise("ValueError", "translation table must be 256 characters long", reworded);
  Buffer out;
  for (Small i = 0; i < text.bytes; ++i)
    if (!deleted.bytes || !memchr(deleted.data, text[i], deleted.bytes))
      out.push(table[(unsigned char)text[i]]);
  return Bytes(out);
}

// `bytes.hex`
inline Str hex_digits(Span bytes) {
  Buffer out;
  for (Small i = 0; i < 2 * bytes.bytes; ++i)
    out.push("0123456789abcdef"[bytes[i / 2] >> (i % 2 ? 0 : 4) & 15]);
  return Str(out);
}

}  // namespace py
