// A row of a table, looked up before a loop in which it keeps its place and its length.
#pragma once
#include "list.hpp"

namespace py {

template <class T> struct Row {
  T* data;
  Small size;
  PY_INLINE T& operator[](Index i) const {
    return data[position(i, size, "list index out of range")];
  }
};

template <class T> Row<T> row(const List<T>& items) { return {items.body->data, items.size()}; }

// `table[i][more]...`, or an empty row in place of an IndexError.
template <class T> auto row(const List<T>& table, Index i, auto... more) {
  Word at = i.value < 0 ? i.value + table.size() : i.value;
  return at < table.body->used ? row(table.body->data[at], more...)
                               : decltype(row(*table.body->data, more...)){};
}

}  // namespace py
