// The methods of str and bytes about letters and digits.
#pragma once
#include "../containers/dict.hpp"
#include "characters.hpp"

namespace py {

// Calls `f(code)` for each character, for as long as it returns true.
template <bool u, class F> bool each_character(const Text<u>& x, F f) {
  Span text = x;
  for (Small at = 0; at < text.bytes;)
    if (!f(u ? read_character(text, at) : text.data[at++] & 255)) return false;
  return true;
}

// `isalpha` and its kin.
template <bool u> bool consists_of(const Text<u>& text, const auto&... kinds) {
  return text && each_character(text, [&](Small c) { return (kinds.includes(c, u) || ...); });
}

// `islower` and `isupper`.
template <bool u> bool has_only_case(const Text<u>& text, const auto& wanted) {
  bool has_case = false;
  auto fits = [&](Small c) {
    return !unicode_cased.includes(c, u) || (has_case = wanted.includes(c));
  };
  return each_character(text, fits) && has_case;
}

template <bool u> bool istitle(const Text<u>& text) {
  bool has_case = false, in_word = false;
  auto fits = [&](Small c) {
    bool was_in_word = std::exchange(in_word, unicode_cased.includes(c, u));
    return !in_word || (has_case = was_in_word == unicode_lowercase.includes(c));
  };
  return each_character(text, fits) && has_case;
}

// Whether the nearest character in the direction `step` from `at` has a case. Accents and
// apostrophes don't count.
inline bool is_beside_cased(Span text, Small at, int step) {
  for (at += step; at >= 0 && at < text.bytes; at += step)
    if (Small next = at; starts_character(text[at]))
      if (Small c = read_character(text, next); !unicode_case_ignorable.includes(c))
        return unicode_cased.includes(c);
  return false;
}

// `rules_for(code, the code before it or -1)` chooses the case of each character.
template <bool u> Text<u> recased(const Text<u>& x, auto rules_for) {
  Span text = x;
  Buffer out;
  for (Small at = 0, before = -1, c; at < text.bytes; before = c) {
    Small start = at;
    c = u ? read_character(text, at) : text.data[at++] & 255;
    CaseRules rules = rules_for(c, before);
    const CaseRule* rule = rules.begin();
    for (int step = u && c >= 128 ? 256 : 0; step; step /= 2)
      if (step < rules.end() - rule && rule[step].start <= c) rule += step;
    if (!rules.size() || Word(c - rule->start) > Word(rule->reach) ||
        (c - rule->start) % rule->step) {
      out.add(text.part(start, at));
      continue;
    }
    // At the end of a word, the small form of "Σ" is "ς".
    // With: lower_rules
    if (c == 0x3A3 && rules.begin() == lower_rules.begin())
      c -= is_beside_cased(text, start, -1) && !is_beside_cased(text, start, 1);
    for (Small part : {c + rule->shift, Small(rule->second), Small(rule->third)})
      if (part) out.add(chr(part));
  }
  return Text<u>(out);
}

// `lower`, `upper` and `casefold`.
template <bool u> Text<u> with_one_case(const Text<u>& text, CaseRules rules) {
  if (!text.is_plain()) return recased(text, [=](Small, Small) { return rules; });
  Buffer out;
  out.add(text);
  int first = rules.begin()->start;
  for (char *at = out.data, *end = at + out.used; at < end; ++at)
    *at ^= (Word(*at - first) < 26) * 32;
  return Text<u>(out);
}

template <bool u> Text<u> lower(const Text<u>& text) { return with_one_case(text, lower_rules); }
template <bool u> Text<u> upper(const Text<u>& text) { return with_one_case(text, upper_rules); }
inline Str casefold(const Str& text) { return with_one_case(text, casefold_rules); }

template <bool u> Text<u> swapcase(const Text<u>& text) {
  return recased(text, [](Small c, Small) {
    return unicode_uppercase.includes(c)   ? lower_rules
           : unicode_lowercase.includes(c) ? upper_rules
                                           : CaseRules();
  });
}

template <bool u> Text<u> capitalize(const Text<u>& text) {
  return recased(text, [](Small, Small before) { return before < 0 ? title_rules : lower_rules; });
}

template <bool u> Text<u> title(const Text<u>& text) {
  return recased(text, [](Small, Small before) {
    return before >= 0 && unicode_cased.includes(before, u) ? lower_rules : title_rules;
  });
}

template <bool u> bool isspace(const Text<u>& text) {
  return text && !without_space<u>(text, 1).bytes &&
         each_character(text, [](Small c) { return c != 0x180E; });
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
