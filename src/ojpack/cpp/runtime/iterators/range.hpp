// range.
#pragma once
#include "../core/slices.hpp"
#include "../numbers/bigint_products.hpp"
#include "cursors.hpp"

namespace py {

template <class Int> struct Range {
  Int start, stop, step;
  template <class At> struct Cursor {
    using Item = Int;
    At at, stop, step;
    PY_INLINE bool next(Int& item) {
      if (step > 0 ? at >= stop : at <= stop) return false;
      // With: Int128
      if constexpr (!Same<At, Int>)
        item = at.value;
      else
        item = at;
      return at = at + step, true;
    }
  };
  auto iter() const {
    // 64 bits count faster, and tell the compiler that each item is a plain index.
    // With: Int128
    if constexpr (Same<Int, Int128>)
      return Cursor<Int64>{Int64::exactly(start.value), Int64::exactly(stop.value),
                           Int64::exactly(step.value)};
    else
      return Cursor<Int>{start, stop, step};
  }
  // With: range:value Range.size Range.length Range.last_item
  explicit operator bool() const { return step > 0 ? start < stop : start > stop; }
  // Of a range that has items. Doubling the step saves the code that divides big integers.
  Int last_item(Int& position) const {
    if (step == 1) return position = stop - start - 1, stop - 1;
    if (!Range{start + step, stop, step}) return position = 0, start;
    Int item = Range{start, stop, step + step}.last_item(position);
    bool has_next = bool(Range{item + step, stop, step});
    position = position + position + has_next;
    return has_next ? item + step : item;
  }
  // With: range:value Range.size
  Small size() const {
    Int position = -1;
    if (*this) last_item(position);
    if (position >= 0x4000000000000000) unsupported("the length of a range past 2**62");
    return position.clamped() + 1;
  }
  Int length() const {
    if (!*this) return 0;
    return step == 1 ? stop - start : -floordiv(start - stop, step);
  }
  Int item_at(Int i) const {
    if (i < 0) i = i + length();
    if (i < 0 || i >= length()) raise("IndexError", "range object index out of range");
    return start + i * step;
  }
  bool has(const Int& x) const {
    return (step > 0 ? start <= x && x < stop : stop < x && x <= start) &&
           (step == 1 || !((x - start) % step));
  }
  Int index_of(const Int& x) const {
    if (!has(x)) raise("ValueError", "the value is not in range", reworded);
    return floordiv(x - start, step);
  }
  Range sliced(Bound from, Bound to, Bound by = {}) const {
    Small count = Index(length()), pace = by.is_given ? by.value : 1;
    Slice s(count, from, to, by);
    Small last = pace > 0 ? to.within(count, 0, count) : to.within(count, -1, -1);
    return {start + step * s.start, start + step * last, step * pace};
  }
  Range flipped() const {
    Int position;
    return {*this ? last_item(position) : start - step, start - step, -step};
  }
};

template <class Int> Range<Int> range(Int start, Int stop, Int step = 1) {
  if (!step) raise("ValueError", "step argument must not be zero");
  return {start, stop, step};
}

template <class Int> Range<Int> range(Int stop) { return {0, stop, 1}; }

// Two ranges are equal if their items are.
// With: compare:range
template <int r, class Int>
requires(r == Equal) bool relate(const Range<Int>& a, const Range<Int>& b) {
  auto left = a.iter(), right = b.iter();
  for (Int x, y;;) {
    bool has_x = left.next(x), has_y = right.next(y);
    if (!has_x || !has_y || x != y) return !has_x && !has_y;
  }
}

}  // namespace py
