// Single characters: code points, white space, and the check that input is UTF-8.
#pragma once
#include "../core/exceptions.hpp"
#include "../iterators/cursors.hpp"
#include "unicode_tables.hpp"

namespace py {

// The code point that starts at `at`, which then moves past it.
inline Small read_character(Span text, Small& at) {
  Small code = text[at++] & 255;
  if (code < 0x80) return code;
  int more = code >= 0xF0 ? 3 : code >= 0xE0 ? 2 : 1;
  for (code &= 63 >> more; more--;) code = code << 6 | (text[at++] & 63);
  return code;
}

inline Str chr(Index number) {
  Word code = number.value;
  if (code < 0x80) return Str::packed(code << 8 | 2);
  if (code > 0x10FFFF) raise("ValueError", "chr() arg out of range");
  int more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  Word packed = 0;
  for (int i = 0; i < more; ++i, code >>= 6) packed = packed << 8 | 0x80 | code % 64;
  return Str::packed((packed << 8 | (0xFF80 >> more & 0xFF) | code) << 8 | (2 * more + 2));
}

template <bool u> Small ord(const Text<u>& text) {
  if (text.word % 16 == 2) return text.word >> 8;
  if (text.size() != 1)
    raise("TypeError",
          concat("ord() expected a character, but string of length ", text.size(), " found"));
  Small at = 0;
  return read_character(text, at);
}

// What white space is sought for. U+180E and the separators 28 to 31 are none to `int` and `float`.
// PyPy's `split` takes them only in a text that is not ASCII.
inline constexpr int Parsing = 0, Splitting = 1, Stripping = 2;

// The bytes in the white space character that starts at `at`, or 0, if it is no usual one.
PY_APART Small rare_space(Span text, Small at, int purpose) {
  unsigned c = (text[at] & 255) << 16 | (text[at + 1] & 255) << 8 | (text[at + 2] & 255);
  if (c >> 16 < 32) return purpose == Stripping || (purpose == Splitting && !text.is_ascii());
  if (c >> 8 == 0xC285 || c >> 8 == 0xC2A0) return 2;
  return 3 * (c == 0xE19A80 || c - 0xE28080 < 11 || c - 0xE280A8 < 2 || c == 0xE280AF ||
              c == 0xE2819F || c == 0xE38080 || (c == 0xE1A08E && purpose != Parsing));
}

// The value of the decimal digit beyond ASCII that starts at `at`, which then moves past it. Or -1.
PY_APART Small wide_digit(Span text, Small& at) {
  Small next = at, c = read_character(text, next);
  for (int gap : gaps_between_zeros)
    if (Word(c -= gap) < 10) return at = next, c;
  return -1;
}

// The bytes in the white space character that starts at `at`, or 0.
template <bool unicode> PY_INLINE Small space_at(Span text, Small at, int purpose) {
  signed char c = text[at];
  if (c > ' ') return 0;
  if (c == ' ' || Word(c - 9) < 5) return 1;
  return unicode && (c < 0 || c > 27) ? rare_space(text, at, purpose) : 0;
}

template <bool unicode> PY_INLINE Small after_space(Span text, Small at, int purpose) {
  while (Small gap = space_at<unicode>(text, at, purpose)) at += gap;
  return at;
}

// Drops characters from the start (side 1), the end (2) or both (3). `unwanted(at)` is like
// `space_at`.
template <bool unicode> Span without(Span text, int sides, auto unwanted) {
  Small from = 0, to = text.bytes;
  for (Small gap; sides & 1 && from < to && (gap = unwanted(from));) from += gap;
  for (Small last = to; sides & 2 && last-- > from;) {
    if (unicode && !starts_character(text[last])) continue;
    if (!unwanted(last)) break;
    to = last;
  }
  return text.part(from, to);
}

template <bool unicode> Span without_space(Span text, int sides, int purpose = Stripping) {
  return without<unicode>(text, sides,
                          [=](Small at) { return space_at<unicode>(text, at, purpose); });
}

// What `int` and `float` read: the text with ASCII digits, and with no white space around it.
// Only a text that is not ASCII is copied, into `spare`.
template <bool unicode> Span plain_number(Span text, Buffer& spare) {
  text = without_space<unicode>(text, 3, Parsing);
  if (!unicode || text.is_ascii()) return text;
  for (Small at = 0; at < text.bytes;) {
    Small digit = wide_digit(text, at);
    spare.push(digit < 0 ? text.data[at++] : '0' + digit);
  }
  return spare;
}

PY_APART void check_utf8(Span text) {
  for (Small at = 0; at < text.bytes;) {
    unsigned lead = text[at++] & 255, two = lead << 8 | (text[at] & 255);
    if (lead < 0x80) continue;
    // Out of range, a longer form than needed, or a surrogate.
    bool is_bad = two < 0xC280 || two > 0xF48F || two - 0xE000 < 0xA0 || two - 0xF000 < 0x90 ||
                  two - 0xEDA0 < 0x60;
    for (; lead & 64; lead *= 2) is_bad |= starts_character(text[at++]);
    if (is_bad) raise("UnicodeDecodeError", "the bytes are not UTF-8", reworded);
  }
}

inline Str decode(Span text) {
  // With: takes:str repr Exception
  if (!text.is_ascii()) return check_utf8(text), Str(text);
  return Str(text, true);
}

// Raises unless the encoding writes `text` just as UTF-8 does.
// Uses: compare:str
inline void check_encoding(Span text, const Str& encoding, const char* error) {
  Buffer letters;
  for (Str c : encoding)
    if (ord(c) != '-' && ord(c) != '_') letters.push(ord(c) | 32);
  Str name(letters);
  if (name == Str("ascii") && !text.is_ascii()) raise(error, "the text is not ASCII", reworded);
  if (name != Str("utf8") && name != Str("ascii") && (name != Str("latin1") || !text.is_ascii()))
    unsupported("this encoding");
}

inline Str decode_as(Span text, const Str& encoding) {
  return check_encoding(text, encoding, "UnicodeDecodeError"), decode(text);
}

inline Bytes encode(const Str& text, const Str& encoding) {
  return check_encoding(text, encoding, "UnicodeEncodeError"), Bytes(text.span());
}

inline Bytes one_byte(Index code) {
  if (Word(code.value) > 255) raise("ValueError", "byte must be in range(0, 256)", reworded);
  return Bytes::packed(code.value << 8 | 2);
}

}  // namespace py
