// The methods of str and bytes that split, strip and join.
#pragma once
#include "searching.hpp"

namespace py {

// `sides` is 1 for the start, 2 for the end and 3 for both.
template <bool u> Text<u> strip(const Text<u>& text, int sides = 3) {
  Span kept = without_space<u>(text, sides);
  return kept.bytes == text.span().bytes ? text : Text<u>(kept);
}

template <bool u> Text<u> lstrip(const Text<u>& text) { return strip(text, 1); }
template <bool u> Text<u> rstrip(const Text<u>& text) { return strip(text, 2); }

template <bool u> Text<u> strip_characters(const Text<u>& text, Span unwanted, int sides) {
  return Text<u>(without<u>(text, sides, [unwanted, all = text.span()](Small at) {
    Small bytes = 1;
    while (u && !starts_character(all[at + bytes])) ++bytes;
    for (Small i = 0; i + bytes <= unwanted.bytes; ++i)
      if (unwanted[i] == all[at] && !memcmp(unwanted.data + i, all.data + at, bytes)) return bytes;
    return 0LL;
  }));
}

template <bool u> Text<u> strip_any(const Text<u>& x, Span unwanted, int sides) {
  // With: strips:unicode
  if (u && !unwanted.is_ascii()) return strip_characters(x, unwanted, sides);
  Span text = x;
  Small from = 0, to = text.bytes;
  while (sides & 1 && from < to && memchr(unwanted.data, text[from], unwanted.bytes)) ++from;
  while (sides & 2 && from < to && memchr(unwanted.data, text[to - 1], unwanted.bytes)) --to;
  return x.part(from, to);
}

template <bool u> List<Text<u>> split(const Text<u>& x, Index limit = -1, int purpose = Splitting) {
  auto words = List<Text<u>>::with_room(0);
  Span text = x;
  for (Small at = 0;;) {
    at = after_space<u>(text, at, purpose);
    if (at == text.bytes) return words;
    Small start = at;
    if (words.size() == limit.value) at = text.bytes;
    while (at < text.bytes && !space_at<u>(text, at, purpose)) ++at;
    words.append(x.part(start, at));
  }
}

inline Span separator(Span text) {
  if (!text.bytes) raise("ValueError", "empty separator");
  return text;
}

template <bool u> List<Text<u>> split_at(const Text<u>& x, Span by, Index limit = -1) {
  auto parts = List<Text<u>>::with_room(0);
  Span text = x;
  Small start = 0;
  separator(by);
  for (Small at; parts.size() != limit.value && (at = search(text, by, start)) >= 0;
       start = at + by.bytes)
    parts.append(x.part(start, at));
  return parts.append(x.part(start, text.bytes)), parts;
}

// Splitting from the right is splitting the reversed text. `by` is a text or None.
template <bool u, class By> List<Text<u>> rsplit(const Text<u>& x, const By& by, Index limit) {
  auto flip = [](const Text<u>& text) { return text.slice(none, none, -1); };
  List<Text<u>> parts;
  if constexpr (Same<By, None>)
    parts = split(flip(x), limit, Stripping);
  else
    parts = split_at(flip(x), flip(by), limit);
  for (Small i = 0; i < parts.size(); ++i) parts[i] = flip(parts[i]);
  return parts.reverse(), parts;
}

template <bool u> List<Text<u>> splitlines(const Text<u>& x, bool keep_ends = false) {
  auto lines = List<Text<u>>::with_room(0);
  Span text = x;
  Small start = 0;
  for (Small at = 0; at < text.bytes;) {
    Small stop = at, c = u ? read_character(text, at) : text.data[at++];
    if (c >= ' ' && c < 0x85) continue;
    if (c != '\n' && c != '\r' &&
        !(u && (c == 11 || c == 12 || (c >= 0x1C && c <= 0x1E) || c == 0x85 || c / 2 == 0x1014)))
      continue;
    at += c == '\r' && at < text.bytes && text.data[at] == '\n';
    lines.append(x.part(std::exchange(start, at), keep_ends ? at : stop));
  }
  if (start < text.bytes) lines.append(x.part(start, text.bytes));
  return lines;
}

template <bool u>
Tuple<Text<u>, Text<u>, Text<u>> partition(const Text<u>& x, const Text<u>& by, bool last = false) {
  Small at = last ? search_last(x, separator(by)) : search(x, separator(by), 0);
  if (at < 0) return {last ? Text<u>() : x, {}, last ? x : Text<u>()};
  return {x.part(0, at), by, x.part(at + by.span().bytes, x.span().bytes)};
}

template <bool u, class Items> Text<u> join(Text<u> between, const Items& items) {
  Buffer out;
  for (Span gap = ""; auto&& item : items) {
    out.add(std::exchange(gap, between));
    out.add(item);
  }
  return Text<u>(out);
}

// `side` is where the text goes: '<', '>' or '^'. Of an odd filling, `center` puts more on the
// left if the width is odd.
// Uses: add:str
template <bool u>
Text<u> justify(const Text<u>& text, char side, Index width, const Text<u>& fill) {
  if (fill.size() != 1)
    raise("TypeError", "The fill character must be exactly one character long", reworded);
  Small extra = max<Small>(width, text.size()) - text.size();
  Small left = side == '<' ? 0 : side == '>' ? extra : extra / 2 + (extra & width.value & 1);
  return repeat_text(fill, left) + text + repeat_text(fill, extra - left);
}

// Uses: add:str
template <bool u> Text<u> zfill(const Text<u>& text, Index width) {
  Span all = text;
  Small sign = all.bytes && (all.data[0] == '-' || all.data[0] == '+');
  return text.part(0, sign) + repeat_text(Text<u>("0"), max<Small>(width, 0) - text.size()) +
         text.part(sign, all.bytes);
}

inline Str expandtabs(const Str& text, Index width) {
  Buffer out;
  Small column = 0;
  for (Str c : text)
    if (ord(c) != '\t') {
      out.add(c);
      column = ord(c) == '\n' || ord(c) == '\r' ? 0 : column + 1;
    } else if (width.value > 0) {
      do out.push(' ');
      while (++column % width.value);
    }
  return Str(out);
}

}  // namespace py
