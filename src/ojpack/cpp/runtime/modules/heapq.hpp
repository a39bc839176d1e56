// `heapq`, which moves each item just as Python does, and `bisect`.
#pragma once
#include "../iterators/iterator.hpp"
#include "../iterators/sorting.hpp"

namespace py {

// An item that owns something may have an `__lt__` that changes the list, so then each position
// is checked, and the items are copied for each comparison.
template <class T> PY_INLINE T& heap_item(const List<T>& heap, Word i) {
  return std::is_trivially_copyable_v<T> ? heap.body->data[i] : heap[i];
}

template <class T> void sift_up(const List<T>& heap, Word at, T item, Word top) {
  for (; at > top; at = (at - 1) / 2) {
    T parent = heap_item(heap, (at - 1) / 2);
    if (!(item < parent)) break;
    heap_item(heap, at) = std::move(parent);
  }
  heap_item(heap, at) = std::move(item);
}

// Moves the smaller child up, all the way to a leaf, and then `item` up from there.
template <class T> void sift_down(const List<T>& heap, Word top, T item) {
  Word at = top, size = heap.size();
  for (Word child; (child = 2 * at + 1) < size; at = child) {
    if (8 * child < size)
      __builtin_prefetch(heap.body->data + 4 * child + 3),
          __builtin_prefetch(heap.body->data + 4 * child + 7);
    if (child + 1 < size) child += !(T(heap_item(heap, child)) < T(heap_item(heap, child + 1)));
    heap_item(heap, at) = heap_item(heap, child);
  }
  sift_up(heap, at, std::move(item), top);
}

template <class T> None heappush(List<T> heap, std::type_identity_t<T> item) {
  heap.append(item);
  return sift_up(heap, heap.size() - 1, std::move(item), 0), none;
}

template <class T> T heapreplace(List<T> heap, std::type_identity_t<T> item) {
  T least = heap[0];
  return sift_down(heap, 0, std::move(item)), least;
}

template <class T> T heappop(const List<T>& heap) {
  T last = heap.pop();
  return heap.size() ? heapreplace(heap, std::move(last)) : last;
}

template <class T> T heappushpop(List<T> heap, std::type_identity_t<T> item) {
  return heap.size() && T(heap[0]) < item ? heapreplace(heap, item) : item;
}

template <class T> None heapify(List<T> heap) {
  for (Small i = heap.size() / 2; i--;) sift_down(heap, i, heap[i]);
  return none;
}

// `nsmallest`, or `nlargest` if `reverse`.
template <class Items, class F>
auto first_sorted(Index count, const Items& items, F key, bool reverse) {
  return count.value > 0 ? sorted_by(items, key, reverse).slice(0, count.value)
                         : list<ItemOf<Items>>();
}

template <bool right, class Items, class T, class F>
Small bisect(Items items, T x, Small low, Bound stop, F key) {
  if (low < 0) raise("ValueError", "lo must be non-negative");
  auto key_at = [&](Small i) {
    if constexpr (Same<F, None>)
      return items[i];
    else
      return key(items[i]);
  };
  for (Small high = stop.is_given ? stop.value : items.size(); low < high;) {
    Small middle = (Word(low) + high) / 2;
    bool is_after = right ? !(x < key_at(middle)) : key_at(middle) < x;
    low = is_after ? middle + 1 : low;
    high = is_after ? high : middle;
  }
  return low;
}

template <class Items, class T, class F = None>
Small bisect_left(const Items& items, const T& x, Index low = 0, Bound high = {}, F key = {}) {
  return bisect<false>(items, x, low, high, key);
}

template <class Items, class T, class F = None>
Small bisect_right(const Items& items, const T& x, Index low = 0, Bound high = {}, F key = {}) {
  return bisect<true>(items, x, low, high, key);
}

template <bool right, class Items, class F = None>
None insort(Items items, ItemOf<Items> x, Index low = 0, Bound high = {}, F key = {}) {
  if constexpr (Same<F, None>)
    return items.insert(bisect<right>(items, x, low, high, key), x);
  else
    return items.insert(bisect<right>(items, key(x), low, high, key), x);
}

// A range as a sequence, for a search in it.
// Uses: compare
template <class R> struct Indexed {
  R range;
  Small size() const { return range.size(); }
  auto operator[](Small i) const { return range.item_at(i); }
};

template <class R> Indexed<R> indexed(const R& range) { return {range}; }

// `merge`. The heap holds the next item of each source, with the number of that source.
template <class T> struct Merged : Lazy<Merged<T>, T> {
  List<Iterator<T>> sources;
  List<Tuple<T, Small>> heap = list<Tuple<T, Small>>();
  // The sources `unread..stop` owe the heap an item.
  Small unread = 0, stop = sources.size();
  // Uses: compare:tuple
  bool next(T& item) {
    for (; unread < stop; ++unread)
      if (sources[unread].next(item)) heappush(heap, {item, unread});
    if (!heap.size()) return false;
    auto [least, source] = heappop(heap);
    return item = least, unread = source, stop = source + 1, true;
  }
};

template <class T, class... Parts> Merged<T> merged(const Parts&... parts) {
  return {{}, list<Iterator<T>>({Iterator<T>(parts)...})};
}

}  // namespace py
