// str and bytes. A str holds UTF-8, whose order is that of its code points.
#pragma once
#include "../core/compare.hpp"
#include "../core/memory.hpp"
#include "../core/slices.hpp"

namespace py {

// Text that is being built.
struct Buffer : Vector<char> {
  void add(Span text) {
    if (used + text.bytes > capacity) this->reserve(used + text.bytes + 32);
    if (text.bytes == 1)
      data[used] = *text.data;
    else
      relocate(data + used, text.data, text.bytes);
    used += text.bytes;
  }
  operator Span() const { return {data ? data : "", used}; }
};

inline bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// Counts the characters. Into `offsets` goes where each one starts, and where the last one ends.
inline Small find_characters(Span text, unsigned* offsets) {
  Small count = 0;
  for (Small i = 0; i <= text.bytes; ++i) {
    if (!starts_character(text[i])) continue;
    if (offsets) offsets[count] = i;
    ++count;
  }
  return count - 1;
}

PY_APART int compare_spans(Span a, Span b) {
  int order = memcmp(a.data, b.data, min(a.bytes, b.bytes));
  return order ? order : a.bytes - b.bytes;
}

// The bytes follow. After them, a str that is not ASCII has the offset of each character.
struct TextBody {
  unsigned refs, capacity, bytes, items;
  char* data() { return (char*)(this + 1); }
  unsigned* offsets() { return (unsigned*)(this + 1) + (bytes + 3) / 4; }
};

// Up to seven bytes always lie in the word itself, after a byte that holds twice their count.
template <bool unicode> struct Text : Tagged<TextBody, Word> {
  Text() = default;
  explicit Text(Span text, bool is_plain = false) {
    Word packed = 0;
    for (Small i = text.bytes; text.bytes < 8 && i--;)
      packed = (packed | (text.data[i] & 255)) << 8;
    word = text.bytes < 8 ? packed + 2 * text.bytes : boxed(text, is_plain);
  }
  // With a `tail`, the bytes count as plain.
  PY_APART static Word boxed(Span text, bool is_plain, Span tail = "") {
    Small bytes = text.bytes + tail.bytes, items = bytes, room = 16 + bytes;
    // A program that never counts or picks characters may count bytes.
    // With: takes:str
    if (unicode && !is_plain && !text.is_ascii())
      room += 4 * (items = find_characters(text, nullptr)) + 8;
    if (room >> 31) raise("MemoryError", "");
    auto* made =
        ::new (allocate(room)) TextBody{1, unsigned(room), unsigned(bytes), unsigned(items)};
    memcpy(made->data(), text.data, text.bytes);
    // With: add:str add:bytes
    memcpy(made->data() + text.bytes, tail.data, tail.bytes);
    // With: takes:str
    if (items < bytes) find_characters(text, made->offsets());
    return Word(made) + 1;
  }
  static Text packed(Word word) {
    Text text;
    return text.word = word & -2, std::move(text);
  }
  Span span() const {
    return is_small() ? Span((char*)&word + 1, word / 2 % 8) : Span(box()->data(), box()->bytes);
  }
  operator Span() const { return span(); }
  // Whether each item is one byte.
  bool is_plain() const {
    // With: takes:str
    if (unicode) return is_small() ? !(word & 0x8080808080808000) : box()->items == box()->bytes;
    return true;
  }
  Small size() const {
    // With: takes:str
    if (is_small() && !is_plain()) return find_characters(*this, nullptr);
    return is_small() ? word / 2 % 8 : box()->items;
  }
  // Where character number `i` starts.
  Small offset(Small i) const {
    if (is_plain()) return i;
    unsigned starts[8];
    return is_small() ? find_characters(*this, starts), starts[i] : box()->offsets()[i];
  }
  // The word of one character, or of one byte.
  PY_APART Word item_word(Small i) const {
    i = position(i, size(), unicode ? "string index out of range" : "byte index out of range");
    return is_plain() ? (span().data[i] & 255) << 8 | 2 : part(offset(i), offset(i + 1)).word;
  }
  Text character(Small i) const { return packed(item_word(i)); }
  // With: takes:str
  PY_INLINE auto operator[](Index i) const {
    Word item;
    if (is_small() || Word(i.value) >= box()->items || !is_plain()) [[unlikely]]
      item = item_word(i);
    else
      item = (box()->data()[i.value] & 255) << 8 | 2;
    if constexpr (unicode)
      return packed(item);
    else
      return Small(item >> 8);
  }
  // With: compare compare:str compare:bytes
  PY_INLINE friend bool operator==(const Text& a, const Text& b) {
    return a.word & b.word & 1 ? !compare_spans(a, b) : a.word == b.word;
  }
  // With: compare order:str order:bytes bisect
  PY_INLINE friend auto operator<=>(const Text& a, const Text& b) {
    // With the first byte highest and the count lowest, words are in the order of their texts.
    auto key = [](Word word) { return __builtin_bswap64(word >> 8) | word % 16; };
    return (a.word | b.word) & 1 ? compare_spans(a, b) <=> 0 : key(a.word) <=> key(b.word);
  }
  // The bytes `from..to`.
  Text part(Small from, Small to) const { return Text(span().part(from, to), is_plain()); }
  Text slice(Bound from, Bound to, Bound by = {}) const {
    Slice s(size(), from, to, by);
    if (s.step == 1) return part(offset(s.start), offset(s.start + s.count));
    Buffer out;
    out.reserve(s.count);
    if (is_plain())
      for (char* in = (char*)span().data, *at = out.data, *end = at + (out.used = s.count);
           at < end; s.start += s.step)
        *at++ = in[s.start];
    else
      for (; s.count--; s.start += s.step) out.add(character(s.start));
    return Text(out);
  }
  struct Cursor {
    using Item = Text;
    Text text;
    Small at, stop;
    bool next(Item& item) { return at < stop && (item = text[at++], true); }
  };
  // With: takes:str
  Cursor iter() const { return {*this, 0, size()}; }
};

using Str = Text<true>;
using Bytes = Text<false>;

// Inlined, so that a short literal is a constant.
template <class T> PY_INLINE T literal(const char* text, Word bytes) {
  if (bytes > 7) return T(Span(text, bytes));
  Word packed = 0;
  memcpy(&packed, text, bytes % 8);
  return T::packed(packed << 8 | 2 * bytes);
}

PY_INLINE Str operator""_s(const char* text, size_t bytes) { return literal<Str>(text, bytes); }

PY_INLINE Bytes operator""_b(const char* text, size_t bytes) { return literal<Bytes>(text, bytes); }

// With: compare
template <int r, bool u> PY_INLINE bool relate(const Text<u>& a, const Text<u>& b) {
  return holds<r>(a, b);
}

// A text that nothing else refers to grows in place.
// With: iadd:str iadd:bytes
// Uses: add:str
template <bool u> void operator+=(Text<u>& a, const Text<u>& b) {
  Span head = a, tail = b;
  Small bytes = head.bytes + tail.bytes;
  if (a.is_small() || a.box()->refs > 1 || &a == &b || !a.is_plain() || !b.is_plain()) {
    a = a + b;
  } else {
    TextBody* text = a.box();
    if (16 + bytes > text->capacity) {
      if (bytes >> 30) raise("MemoryError", "");
      text = (TextBody*)reallocate(text, text->capacity, 16 + bytes * 3 / 2);
      text->capacity = 16 + bytes * 3 / 2;
      a.word = Word(text) + 1;
    }
    memcpy(text->data() + head.bytes, tail.data, tail.bytes);
    text->items = text->bytes = bytes;
  }
}

// With: add:str add:bytes
template <bool u> Text<u> operator+(const Text<u>& a, const Text<u>& b) {
  Span head = a, tail = b;
  Small bytes = head.bytes + tail.bytes;
  if (bytes < 8)
    return Text<u>::packed((a.word | b.word >> 8 << 8 << 8 * head.bytes) + 2 * tail.bytes);
  Text<u> text;
  text.word = a.boxed(head, true, tail);
  // Making it again finds where the characters start.
  // With: takes:str
  if (!a.is_plain() || !b.is_plain()) return Text<u>(text.span());
  return text;
}

template <bool u> Text<u> repeat_text(const Text<u>& text, Index times) {
  Span once = text;
  if (!once.bytes || times.value <= 0) return {};
  Small bytes = min<Small>(times, 1LL << 31) * once.bytes;
  Buffer out;
  out.reserve(bytes);
  for (out.add(once); out.used < bytes;)
    out.add({out.data, min<Small>(out.used, bytes - out.used)});
  return Text<u>(out);
}

}  // namespace py
