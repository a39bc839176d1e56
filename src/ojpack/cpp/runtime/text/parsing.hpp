// `int(text)`.
#pragma once
#include "../iterators/cursors.hpp"
#include "../numbers/bigint_products.hpp"
#include "characters.hpp"

namespace py {

// With: set_int_max_str_digits
inline BigInt from_many_digits(Span digits, int base);

// Each byte of `digits` is a value below `base`. The time is quadratic.
inline BigInt from_digits(Span digits, int base) {
  Limbs* result = BigInt::blank(digits.bytes / 10 + 2, false);
  Word* out = result->data();
  result->used = 0;
  for (Small i = 0; i < digits.bytes;) {
    Word part = 0, scale = 1;
    for (; i < digits.bytes && !(scale >> 58); scale *= base) part = part * base + digits.data[i++];
    for (int j = 0; j < result->used; ++j) {
      LongWord product = LongWord(out[j]) * scale + part;
      out[j] = product, part = product >> 64;
    }
    if (part) out[result->used++] = part;
  }
  return BigInt::trimmed(result);
}

inline LongWord two_digits(const Digits& a) { return LongWord(a[1]) << 64 | a[0]; }

template <class Int> Int narrowed(const BigInt& x) {
  if constexpr (Same<Int, BigInt>) {
    return x;
  } else {
    Digits a = x;
    Long size = two_digits(a);
    if (a.used > 2 || size < 0) overflow();
    return Int::exactly(a.negative ? -size : size);
  }
}

// The base is a power of two.
inline BigInt from_bits(Span digits, int base) {
  Limbs* result = BigInt::blank(digits.bytes / 10 + 2, false);
  Word* out = (Word*)memset(result->data(), 0, 8LL * result->used);
  for (Small i = digits.bytes, bit = 0; i--; bit += __builtin_ctz(base)) {
    LongWord part = LongWord(digits.data[i]) << bit % 64;
    out[bit / 64] |= part, out[bit / 64 + 1] = part >> 64;
  }
  return BigInt::trimmed(result);
}

// Skips a prefix such as `0x`, and gives the base. Base 0 allows `000` but not `010`: that is
// base 1.
inline int read_base(Span text, Small& at, Small base) {
  if (base && (base < 2 || base > 36))
    raise("ValueError", "int() base must be >= 2 and <= 36, or 0");
  int mark = text[at] == '0' ? text[at + 1] | 32 : 0;
  int marked = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 0;
  if (marked && (!base || base == marked)) return at += 2 + (text[at + 2] == '_'), marked;
  return base ? base : mark ? 1 : 10;
}

// For any base and any length, with Python's messages.
template <bool u> PY_APART BigInt parse_big(Span whole, Small given_base) {
  Buffer spare;
  Span text = plain_number<u>(whole, spare);
  Small at = text[0] == '-' || text[0] == '+', base = given_base;
  // With: parse_in_base
  base = read_base(text, at, base);
  Buffer digits;
  do {
    int c = text[at += digits.used && text[at] == '_'];
    digits.push(c >= '0' && c <= '9' ? c - '0' : c >= 'A' && (c | 32) >= 'a' ? (c | 32) - 87 : 99);
    if (digits.data[digits.used - 1] >= base)
      raise("ValueError", concat("invalid literal for int() with base ", given_base, ": ",
                                 describe(Text<u>(whole))));
  } while (++at < text.bytes);
  auto with_sign = [&](BigInt size) { return text[0] == '-' ? -size : size; };
  // With: parse_in_base
  if (!(base & (base - 1))) return with_sign(from_bits(digits, max(base, 2)));
  if (digits.used > digit_limit)
    raise("ValueError",
          concat("Exceeds the limit (", digit_limit, ") for integer string conversion: value has ",
                 digits.used, " digits"));
  // With: set_int_max_str_digits
  if (digits.used > 999) return with_sign(from_many_digits(digits, base));
  return with_sign(from_digits(digits, base));
}

// As `read_int`, by way of `parse_big`.
template <class Int, bool u> PY_APART Int read_word(Span text, Small& at, bool is_all) {
  if (is_all) return narrowed<Int>(parse_big<u>(text, 10));
  Small start = at;
  while (at < text.bytes && !space_at<u>(text, at, Splitting)) ++at;
  return narrowed<Int>(parse_big<u>(text.part(start, at), 10));
}

// Reads the decimal integer that starts at `at`, and the white space after it. If `is_all`, nothing
// follows.
template <class Int, bool u> PY_INLINE Int read_int(Span text, Small& at, bool is_all) {
  Small i = at, count = 0, sign = text[i] == '-' ? -1 : 1;
  Int value = 0;
  // Each round takes up to 18 digits.
  for (i += sign < 0 || text[i] == '+'; count <= 4300; i += text[i] == '_') {
    Small part = 0, scale = 1;
    for (Small last = min(i + 18, text.bytes); i < last && Word(text.data[i] - '0') < 10; ++count)
      part = part * 10 + (text.data[i++] - '0'), scale = scale * 10;
    if (scale == 1) {
      if (!u || Word(text[i]) < 128 || (part = wide_digit(text, i)) < 0) break;
      scale = 10, ++count;
    }
    value = value * scale + part;
  }
  Small stop = after_space<u>(text, i, is_all ? Parsing : Splitting);
  bool is_good =
      count && count <= 4300 && text[i - 1] != '_' && (stop == text.bytes || (stop > i && !is_all));
  // With: with_messages set_int_max_str_digits
  if (!is_good || count > 640) return read_word<Int, u>(text, at, is_all);
  if (!is_good) raise("ValueError");
  return at = stop, value * sign;
}

// False only if `int(text)` surely fails.
inline bool may_be_int(Span text) {
  bool has_digit = false;
  for (Small i = 0; i < text.bytes; ++i) {
    Word c = (unsigned char)text[i];
    if (c - '0' < 10 || c >= 128)
      has_digit = true;
    else if (c > ' ' && c != '_' && (has_digit || (c != '+' && c != '-')))
      return !text.is_ascii();
  }
  return has_digit;
}

template <class Int, bool u> Int parse_int(const Text<u>& x) {
  // With: takes:str
  if (Word digit = x.word / 256 - '0'; x.is_small() && x.span().bytes == 1 && digit < 10)
    return digit;
  Small at = after_space<u>(x, 0, Parsing);
  return read_int<Int, u>(x, at, true);
}

template <class Int, bool u> Int parse_in_base(const Text<u>& x, Index base) {
  return narrowed<Int>(parse_big<u>(x, base));
}

// A literal beyond 64 bits.
template <class Int> Int big(const char* digits) {
  if (Same<Int, Int64>) overflow();
  // A literal in a loop is parsed once. No run follows the one with BigInt, so the heap stays.
  static const char* literals[61];
  static Int values[61];
  Word i = Word(digits) % 61;
  if (literals[i] != digits) literals[i] = digits, values[i] = parse_int<Int>(Bytes(digits));
  return values[i];
}

// `map(int, text.split())`, with no list of words.
template <class Int, bool u> struct SplitInts : Lazy<SplitInts<Int, u>, Int> {
  Text<u> line;
  Small at = 0;
  bool next(Int& item) {
    Span text = line;
    at = after_space<u>(text, at, Splitting);
    return at < text.bytes && (item = read_int<Int, u>(text, at, false), true);
  }
};

template <class Int, bool u> SplitInts<Int, u> split_ints(Text<u> line) { return {{}, line}; }

}  // namespace py
