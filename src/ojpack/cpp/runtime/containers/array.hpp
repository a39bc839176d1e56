// `array.array` and bytearray: numbers packed in as few bytes as the type code says.
#pragma once
#include "../text/parsing.hpp"
#include "../text/repr.hpp"
#include "../text/searching.hpp"
#include "list.hpp"

namespace py {

struct Packed : Vector<char> {
  // An item has `1 << shift` bytes. A bytearray has the code 'y'.
  unsigned char code, shift;
  bool is_signed;
};

// T is Int or double.
template <class T> struct Array : Handle<Packed> {
  using Handle<Packed>::Handle;
  static Array fresh(char code) {
    const char *codes = "byhHiIqQlLfdB", *found = strchr(codes, code);
    if (!found || !code) unsupported("this type code of an array");
    Array made(new Packed);
    made.body->code = code;
    // `long` has 32 bits on Windows, for Python too.
    made.body->shift = (sizeof(long) == 8 ? "0011223333230" : "0011223322230")[found - codes] - '0';
    made.body->is_signed = code >= 'a' && code != 'y';
    return made;
  }
  Small size() const { return body->used >> body->shift; }
  template <class C> C load(Small i) const {
    C item;
    memcpy(&item, body->data + i * sizeof item, sizeof item);
    return item;
  }
  template <class C> void save(Small i, C item) const {
    memcpy(body->data + i * sizeof item, &item, sizeof item);
  }
  T operator[](Index at) const {
    Small i = position(at, size(),
                       body->code == 'y' ? "bytearray index out of range" : "index out of range");
    int shift = body->shift;
    if constexpr (Real<T>)
      return shift == 2 ? load<float>(i) : load<T>(i);
    else if (body->is_signed)
      return shift == 2   ? load<int>(i)
             : shift == 3 ? load<Small>(i)
             : shift      ? load<short>(i)
                          : load<signed char>(i);
    else if (shift == 3)
      return T::exactly(load<Word>(i));
    else
      return !shift       ? load<unsigned char>(i)
             : shift == 2 ? load<unsigned>(i)
                          : load<unsigned short>(i);
  }
  // The bits of an integer item, if it is in the range of the type code.
  Word checked(const T& item) const {
    Long x;
    if constexpr (!Same<T, BigInt>)
      x = item.value;
    else if (item.is_small())
      x = item.clamped();
    else
      x = item.box()->used > 1 ? Long(1) << 99 : Long(*item.box()->data()) * (item < 0 ? -1 : 1);
    Word lowest = Word(body->is_signed) << ((8 << body->shift) - 1);
    if (LongWord(x) + lowest > ~0ULL >> (64 - (8 << body->shift))) {
      if (body->code == 'y') raise("ValueError", "byte must be in range(0, 256)", reworded);
      raise("OverflowError", "the integer is out of the range of the array's type", reworded);
    }
    return x;
  }
  None set(Index at, const T& item) const {
    Small i = position(at, size(),
                       body->code == 'y' ? "bytearray index out of range" : "index out of range");
    int shift = body->shift;
    if constexpr (Real<T>)
      shift == 2 ? save<float>(i, item) : save(i, item);
    else if (Word x = checked(item); shift < 2)
      shift ? save<short>(i, x) : save<char>(i, x);
    else
      shift == 2 ? save<int>(i, x) : save(i, x);
    return none;
  }
  // Puts `bytes` in place of the items `from..to`.
  None splice(Small from, Small to, Span bytes) const {
    from <<= body->shift, to <<= body->shift;
    body->reserve(body->used + bytes.bytes - (to - from));
    relocate(body->data + from + bytes.bytes, body->data + to, body->used - to);
    relocate(body->data + from, bytes.data, bytes.bytes);
    return body->used += bytes.bytes - (to - from), none;
  }
  Span span() const { return {body->data ? body->data : "", body->used}; }
  None insert(Index i, const T& item) const {
    if constexpr (!Real<T>) checked(item);
    Small at = Bound(i.value).within(size(), 0, 0);
    return splice(at, at, {"12345678", 1LL << body->shift}), set(at, item);
  }
  None append(const T& item) const { return insert(size(), item); }
  template <class Items> Array extend(const Items& items) const {
    Array held = *this;
    if constexpr (Same<Items, Bytes>) {
      splice(size(), size(), items);
    } else if constexpr (Same<Items, Array>) {
      if (items.body->code != body->code)
        raise("TypeError", "can only extend with array of same kind", reworded);
      splice(size(), size(), Bytes(items.span()));
    } else {
      for (auto&& item : items) held.append(convert<T>(item));
    }
    return held;
  }
  T pop(Index i = -1) const {
    if (i.value >= size() || i.value < -size())
      raise("IndexError", "pop index out of range", reworded);
    Small at = position(i, size());
    T item = (*this)[at];
    return splice(at, at + 1, ""), item;
  }
  Array slice(Bound from, Bound to, Bound by = {}) const {
    Slice s(size(), from, to, by);
    Array made = fresh(body->code);
    if (s.step == 1)
      made.splice(0, 0, span().part(s.start << body->shift, (s.start + s.count) << body->shift));
    else
      for (; s.count--; s.start += s.step) made.append((*this)[s.start]);
    return made;
  }
  // `bytes` holds items of the same type code.
  None set_slice(Bound from, Bound to, Bound by, Bytes bytes) const {
    Slice s(size(), from, to, by);
    Span added = bytes;
    if (s.step == 1) return splice(s.start, s.start + s.count, added);
    if (!added.bytes && s.count) unsupported("deleting from an array or a bytearray with a step");
    if (added.bytes != s.count << body->shift)
      raise("ValueError",
            concat("attempt to assign sequence of size ", added.bytes >> body->shift,
                   " to extended slice of size ", s.count),
            reworded);
    char* out = body->data;
    for (Small i = 0, width = 1 << body->shift; i < s.count; ++i, s.start += s.step)
      if (width == 1)
        out[s.start] = added.data[i];
      else
        memcpy(out + s.start * width, added.data + i * width, width);
    return none;
  }
  Bytes tobytes() const { return Bytes(span()); }
  None reverse() const { return slice(none, none, -1).body->trade(*body), none; }
  Small index(const T& wanted) const {
    for (Small i = 0; i < size(); ++i)
      if ((*this)[i] == wanted) return i;
    raise("ValueError", "the value is not in the array", reworded);
  }
  None remove(const T& wanted) const { return pop(index(wanted)), none; }
  Small find(Span part, Bound start, Bound end, bool must_occur) const {
    Small from = start.within(size(), 0, 0), to = end.within(size(), 0, size());
    Small at = start.value > size() || from > to ? -1 : search(span().part(0, to), part, from);
    if (at < 0 && must_occur)
      raise("ValueError", "substring not found in bytearray.index", reworded);
    return at;
  }
  Array copy() const { return slice(none, none); }
  Small item_bytes() const { return 1 << body->shift; }
  struct Cursor {
    using Item = T;
    Handle<Packed> packed;
    Small at = 0;
    bool next(T& item) {
      Array array(packed.body);
      return at < array.size() && (item = array[at++], true);
    }
  };
  Cursor iter() const { return {*this}; }
};

template <class T, class Items> Array<T> array(Span code, const Items& items) {
  auto made = Array<T>::fresh(code.bytes == 1 && code.data[0] != 'y' ? code.data[0] : 0);
  if (Real<T> != (made.body->code == 'f' || made.body->code == 'd'))
    unsupported("an array whose type code is computed");
  if constexpr (Same<Items, Bytes>) {
    if (items.size() % (1 << made.body->shift))
      raise("ValueError", "bytes length not a multiple of item size", reworded);
    return made.extend(items);
  } else {
    for (auto&& item : items) made.append(convert<T>(item));
    return made;
  }
}

template <class Int, class Items> Array<Int> bytearray(const Items& items) {
  return Array<Int>::fresh('y').extend(items);
}

template <class T> Array<T> repeat(const Array<T>& items, Index times) {
  auto made = Array<T>::fresh(items.body->code);
  Small once = items.body->used, bytes = min<Small>(max<Small>(times, 0), 1LL << 31) * once;
  made.body->reserve(bytes);
  if (bytes) made.splice(0, 0, items.span());
  while (made.body->used < bytes)
    made.splice(made.size(), made.size(),
                made.span().part(0, min<Small>(made.body->used, bytes - made.body->used)));
  return made;
}

// `bytearray(count)`
template <class Int> Array<Int> zero_bytes(Index count) {
  if (count.value < 0) raise("ValueError", "negative count", reworded);
  return repeat(bytearray<Int>(Bytes(Span("", 1))), count);
}

// With: compare:array compare:bytearray
template <int r, class A, class B> bool relate(const Array<A>& a, const Array<B>& b) {
  return relate_items<r>(a, b);
}

// With: compare:bytearray
template <int r, class T> bool relate(const Array<T>& a, const Bytes& b) {
  return a.body->code == 'y' && holds<r>(compare_spans(a.span(), b), 0);
}

// With: compare:bytearray
template <int r, class T> bool relate(const Bytes& a, const Array<T>& b) {
  return relate<mirrored<r>>(b, a);
}

template <class T> Str repr(const Array<T>& x) {
  if (x.body->code == 'y') return concat("bytearray(", repr(x.tobytes()), ")");
  return concat("array('", chr(x.body->code),
                x.size() ? concat("', [", repr_items(x), "])") : concat("')"));
}

}  // namespace py
