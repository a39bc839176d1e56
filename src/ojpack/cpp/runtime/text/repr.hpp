// `repr`.
#pragma once
#include <cstdio>
#include "../containers/counting.hpp"
#include "../containers/deque.hpp"
#include "../containers/set.hpp"
#include "../iterators/range.hpp"
#include "characters.hpp"

namespace py {

template <class T>
requires(std::is_arithmetic_v<T> || Integer<T> || Same<T, None> || Same<T, Never>) Str
    repr(const T& x) {
  return concat(x);
}

template <Sum T> Str repr(const T& x) {
  return x.visit([](const auto& member) { return repr(member); });
}

template <class C> Str repr(Ref<C> x) {
  if constexpr (requires { x->py_repr(); })
    return x->py_repr();
  else
    return concat("<object at ", Small(x.body), ">");
}

// `str` of a value that may be a container or an instance. Only this makes `put` need `repr`.
template <class T> Str show(const T& x) { return str(x); }

// With: show
template <class T> void put_object(Buffer& out, const T& x) { out.add(repr(x)); }

template <bool u> Str repr(const Text<u>& x) {
  Span text = x;
  char quote =
      memchr(text.data, '\'', text.bytes) && !memchr(text.data, '"', text.bytes) ? '"' : '\'';
  Buffer out;
  if (!u) out.push('b');
  out.push(quote);
  for (Small at = 0; at < text.bytes;) {
    Small start = at, c = u ? read_character(text, at) : (unsigned char)text.data[at++];
    bool is_printable = c >= ' ' && c < 0x7F;
    // With: repr:str with_messages
    is_printable = unicode_printable.includes(c, u);
    if (c == quote || c == '\\') out.push('\\');
    if (is_printable) {
      out.add(text.part(start, at));
      continue;
    }
    char escape[11];
    snprintf(escape, 11, c > 0xFFFF ? "\\U%08x" : c > 0xFF ? "\\u%04x" : "\\x%02x", unsigned(c));
    out.add(c == '\n' ? "\\n" : c == '\r' ? "\\r" : c == '\t' ? "\\t" : escape);
  }
  out.push(quote);
  return Str(out);
}

// The containers whose `repr` is under way. One that holds itself shows as `[...]`.
struct Showing {
  static inline Showing* innermost;
  const void* container;
  Showing* outer = std::exchange(innermost, this);
  ~Showing() { innermost = outer; }
};

template <class Items, class F>
Str repr_each(const void* container, const Items& items, F text_of) {
  for (Showing* each = Showing::innermost; each; each = each->outer)
    if (each->container == container) return concat("...");
  Showing showing{container};
  Buffer out;
  for (const char* comma = ""; auto&& item : items)
    out.add(std::exchange(comma, ", ")), out.add(text_of(item));
  return Str(out);
}

template <class Items> Str repr_items(const Items& items) {
  return repr_each(items.body, items, [](const auto& item) { return repr(item); });
}

template <class Items> Str repr_pairs(const Items& pairs) {
  return repr_each(pairs.body, pairs, [](const auto& pair) {
    Str key = repr(get<0>(pair));
    return concat(key, ": ", repr(get<1>(pair)));
  });
}

template <class... T> Str repr(const Tuple<T...>& x) {
  Buffer out;
  Tuple<T...>(x).apply(
      [&](const T&... fields) { ((out.add(out.used ? ", " : ""), out.add(repr(fields))), ...); });
  return concat("(", Span(out), sizeof...(T) == 1 ? ",)" : ")");
}

template <class T, bool is_list> Str repr(const Sequence<T, is_list>& x) {
  const char* close = is_list ? "]" : x.size() == 1 ? ",)" : ")";
  return concat(is_list ? "[" : "(", repr_items(x), close);
}

template <class T, bool is_frozen> Str repr(const Members<T, is_frozen>& x) {
  if (!x.size()) return concat(is_frozen ? "frozenset()" : "set()");
  return concat(is_frozen ? "frozenset({" : "{", repr_items(x), is_frozen ? "})" : "}");
}

template <class K, class V> Str repr(const Dict<K, V>& x) {
  return concat("{", repr_pairs(x.items()), "}");
}

template <class K, class V, int part> Str repr(const View<K, V, part>& x) {
  return concat(part == 0   ? "dict_keys(["
                : part == 1 ? "dict_values(["
                            : "dict_items([",
                repr_items(x), "])");
}

template <class K, class V> Str repr(const OrderedDict<K, V>& x) {
  return x.size() ? concat("OrderedDict([", repr_items(x.items()), "])") : concat("OrderedDict()");
}

template <class K, class V> Str repr(const Counter<K, V>& x) {
  return x.size() ? concat("Counter({", repr_pairs(x.most_common()), "})") : concat("Counter()");
}

template <class T> Str repr(const Deque<T>& x) {
  Small limit = x.body->limit;
  return concat("deque([", repr_items(x),
                limit < 0 ? concat("])") : concat("], maxlen=", limit, ")"));
}

template <class Int> Str repr(const Range<Int>& x) {
  return concat("range(", x.start, ", ", x.stop, x.step == 1 ? Str() : concat(", ", x.step), ")");
}

template <class K, class V> Str repr(const DefaultDict<K, V>&) {
  unsupported("printing a defaultdict: print dict() of it");
}

}  // namespace py
