// The names that every other header builds on.
#pragma once

#include <cstdlib>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace py {

// In a long function the compiler stops inlining even the smallest steps, so it is told which
// functions to inline, and which to keep apart.
#define PY_INLINE [[gnu::always_inline]] inline
#define PY_APART [[gnu::noinline]] inline

using Small = long long;
using Word = unsigned long long;
using Long = __int128;
using LongWord = unsigned __int128;

template <class A, class B>
concept Same = std::is_same_v<A, B>;
template <class T>
concept Machine = std::is_integral_v<T>;
template <class T>
concept Real = std::is_floating_point_v<T>;
// Int64, Int128 or BigInt.
template <class T>
concept Integer = T::is_integer;
// Optional, Union or Number: a value of one of several types, which `visit` reveals.
template <class T>
concept Sum = T::is_sum;

// Passes a type as an argument, to choose among overloads.
template <class T> struct Tag {};

// Bytes that something else owns.
struct Span {
  const char* data;
  Small bytes;
  Span(const char* start, Small count) : data(start), bytes(count) {}
  Span(const char* text) : Span(text, strlen(text)) {}
  // 0 past the end.
  char operator[](Small i) const { return i < bytes ? data[i] : 0; }
  Span part(Small from, Small to) const { return {data + from, to - from}; }
  bool is_ascii() const {
    Word seen = 0, eight;
    Small i = 0;
    for (; i + 8 <= bytes; i += 8) memcpy(&eight, data + i, 8), seen |= eight;
    for (; i < bytes; ++i) seen |= data[i];
    return !(seen & 0x8080808080808080);
  }
};

// In place of `bases`, it marks a message that is not PyPy's.
inline constexpr const char* reworded = "(reworded)";

[[noreturn, gnu::cold]] void raise(const char* name, Span message = "", const char* bases = "");

// Ends the program where going on could print something other than Python does.
[[noreturn, gnu::cold]] void unsupported(const char* what);

[[noreturn]] inline void unreachable() { unsupported("a value where none was expected"); }

template <class T> T fail(const char* name, const char* message) { raise(name, message); }

struct None {
  // With: truth
  explicit operator bool() const { return false; }
};

inline constexpr None none;

// The item of a container that never gets one.
struct Never {};

// The base of values that have no state, such as a function with no closure.
struct Unit {};

// A position or a count, from any kind of integer. A huge one is clamped.
struct Index {
  Small value;
  Index(Machine auto x) : value(x) {}
  Index(const Integer auto& x) : value(x.clamped()) {}
  operator Small() const { return value; }
};

// The position that `i` means among `size` items: -1 is the last.
PY_INLINE Small position(Small i, Small size, const char* message = "") {
  if (__builtin_expect(Word(i) >= Word(size), 0) && (i >= 0 || (i += size) < 0))
    raise("IndexError", message);
  return i;
}

// Any value of the runtime can be moved by copying its bytes.
template <class T> void relocate(T* to, const T* from, Small count) {
  if (count > 0) memmove((void*)to, from, count * sizeof(T));
}

Small len(const auto& x) { return x.size(); }

bool has_index(const auto& items, Index i) {
  return -len(items) <= i.value && i.value < len(items);
}

template <class T> bool truth(const T& x) {
  if constexpr (Sum<T>)
    return x.visit([](const auto& member) { return truth(member); });
  else if constexpr (std::is_constructible_v<bool, T>)
    return bool(x);
  else if constexpr (requires { x.size(); })
    return x.size();
  else
    return true;
}

}  // namespace py
