// The methods of str and bytes that search.
#pragma once
#include "../containers/list.hpp"
#include "characters.hpp"

namespace py {

// Knuth, Morris and Pratt: linear for any input. `backward` finds the last match.
PY_APART Small linear_search(Span text, Span part, bool backward) {
  auto byte = [&](Span s, Small i) { return s.data[backward ? s.bytes - 1 - i : i]; };
  Vector<unsigned> border;
  border.push(0);
  auto advance = [&](Small matched, char c) {
    while (matched && byte(part, matched) != c) matched = border.data[matched - 1];
    return matched + (byte(part, matched) == c);
  };
  for (Small i = 1; i < part.bytes; ++i) border.push(advance(border.data[i - 1], byte(part, i)));
  for (Small i = 0, matched = 0; i < text.bytes; ++i)
    if ((matched = advance(matched, byte(text, i))) == part.bytes)
      return backward ? text.bytes - 1 - i : i + 1 - matched;
  return -1;
}

// The offset of the first match from `at` on, in the direction `step`. Or -1.
inline Small search(Span text, Span part, Small at, int step = 1) {
  Small last = text.bytes - part.bytes;
  if (!part.bytes || at < 0 || at > last) return part.bytes ? -1 : at;
  if (part.bytes == 1 && step > 0 && text.data[at] != *part.data) {
    auto* found = (const char*)memchr(text.data + at, *part.data, text.bytes - at);
    return found ? found - text.data : -1;
  }
  // One comparison tests the first eight bytes.
  Word head = 0, mask = 0, eight;
  for (int i = min(part.bytes, 8); i--;)
    head = head << 8 | (part.data[i] & 255), mask = mask << 8 | 255;
  for (Small start = at, stop = max(min(last, text.bytes - 7) - 1, 0), work = 0;
       Word(at) <= Word(last); at += step) {
    // It stops short of both ends, where fewer than eight bytes may follow.
    while (Word(at - 1) < Word(stop) && (memcpy(&eight, text.data + at, 8), (eight & mask) != head))
      at += step;
    if (text.data[at] != *part.data) continue;
    Small same = 1;
    while (same < part.bytes && text.data[at + same] == part.data[same]) ++same;
    if (same == part.bytes) return at;
    if ((work += same) > 2 * ((at - start) * step + part.bytes) + 64) {
      if (step < 0) return linear_search(text.part(0, at + part.bytes), part, true);
      Small found = linear_search(text.part(at, text.bytes), part, false);
      return found < 0 ? -1 : at + found;
    }
  }
  return -1;
}

inline Small search_last(Span text, Span part) {
  return search(text, part, text.bytes - part.bytes, -1);
}

inline bool contains(Span text, Span part) { return search(text, part, 0) >= 0; }

// The bytes that a method's `start` and `end` select. Their count is negative if `start` is later.
template <bool u> Span window(const Text<u>& text, Bound start, Bound end) {
  if (!start.is_given && !end.is_given) return text;
  Small size = text.size(), from = start.within(size, 0, 0), to = end.within(size, 0, size);
  if (start.value > size || from > to) return {"", -1};
  return text.span().part(text.offset(from), text.offset(to));
}

template <bool u>
Small find(const Text<u>& text, Span part, Bound start = {}, Bound end = {}, bool last = false) {
  Span inside = window(text, start, end);
  Small at = inside.bytes < 0 ? -1
             : last           ? search_last(inside, part)
                              : search(inside, part, 0),
        skipped = 0;
  if (at < 0) return -1;
  if (!text.is_plain())
    for (Small i = 0; i < at; ++i) skipped += !starts_character(inside.data[i]);
  return start.within(text.size(), 0, 0) + at - skipped;
}

template <bool u>
Small index(const Text<u>& text, Span part, Bound start = {}, Bound end = {}, bool last = false) {
  Small at = find(text, part, start, end, last);
  if (at < 0)
    raise("ValueError",
          concat("substring not found in ", u ? "string." : "bytes.", last ? "rindex" : "index"));
  return at;
}

template <bool u> Small count(const Text<u>& text, Span part, Bound start = {}, Bound end = {}) {
  Span inside = window(text, start, end);
  if (inside.bytes < 0) return 0;
  // PyPy counts the bytes here, not the characters.
  if (!part.bytes) return inside.bytes + 1;
  Small total = 0;
  if (part.bytes == 1)
    for (Small i = 0; i < inside.bytes; ++i) total += inside.data[i] == part.data[0];
  else
    for (Small at = 0; (at = search(inside, part, at)) >= 0; at += part.bytes) ++total;
  return total;
}

// `part` is a text or a tuple of texts.
template <bool at_end, bool u, class Part>
bool has_affix(const Text<u>& text, const Part& part, Bound start, Bound end) {
  if constexpr (Same<Part, Text<u>>) {
    Span inside = window(text, start, end), affix = part;
    return affix.bytes <= inside.bytes &&
           !memcmp(inside.data + at_end * (inside.bytes - affix.bytes), affix.data, affix.bytes);
  } else {
    for (auto&& each : part)
      if (has_affix<at_end>(text, each, start, end)) return true;
    return false;
  }
}

template <bool u, class Part>
bool startswith(const Text<u>& text, const Part& part, Bound start = {}, Bound end = {}) {
  return has_affix<false>(text, part, start, end);
}

template <bool u, class Part>
bool endswith(const Text<u>& text, const Part& part, Bound start = {}, Bound end = {}) {
  return has_affix<true>(text, part, start, end);
}

template <bool u> Text<u> removeprefix(const Text<u>& text, const Text<u>& part) {
  return startswith(text, part) ? text.part(part.span().bytes, text.span().bytes) : text;
}

template <bool u> Text<u> removesuffix(const Text<u>& text, const Text<u>& part) {
  return endswith(text, part) ? text.part(0, text.span().bytes - part.span().bytes) : text;
}

template <bool u> Text<u> replace(const Text<u>& x, Span old, Span added, Index limit = -1) {
  Span text = x;
  Buffer out;
  out.reserve(text.bytes);
  Small done = 0;
  for (Small at = 0, left = limit; left && at <= text.bytes && (at = search(text, old, at)) >= 0;
       at += max(old.bytes, 1)) {
    if (u && at < text.bytes && !starts_character(text.data[at])) continue;
    out.add(text.part(done, at));
    out.add(added);
    done = at + old.bytes, left -= left > 0;
  }
  out.add(text.part(done, text.bytes));
  return Text<u>(out);
}

}  // namespace py
