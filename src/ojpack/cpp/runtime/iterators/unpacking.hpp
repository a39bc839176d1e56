// `a, b = items`
#pragma once
#include <array>
#include "../core/exceptions.hpp"
#include "cursors.hpp"

namespace py {

template <Word count, class Items> auto unpack(const Items& items) {
  std::array<ItemOf<Items>, count> values{};
  auto cursor = items.iter();
  for (auto& value : values)
    if (!cursor.next(value))
      raise("ValueError", concat("not enough values to unpack (expected ", count, ", got ",
                                 &value - &values[0], ")"));
  if (ItemOf<Items> extra{}; cursor.next(extra))
    raise("ValueError", concat("too many values to unpack (expected ", count, ")"));
  return values;
}

// `for a, b in rows`, where `rows` and each row are lists. It counts no reference to a row.
template <Word count, class Rows>
struct Unpacked : Lazy<Unpacked<count, Rows>, std::array<ItemOf<ItemOf<Rows>>, count>> {
  Rows rows;
  Small at = 0;
  PY_INLINE bool next(auto& values) {
    if (at >= rows.size()) return false;
    auto& each = rows.body->data[at++];
    if (each.size() != count) [[unlikely]]
      unpack<count>(each);
    auto copy = [&]<size_t... i>(std::index_sequence<i...>) { values = {each.body->data[i]...}; };
    copy(std::make_index_sequence<count>());
    return true;
  }
};

template <Word count, class Rows> Unpacked<count, Rows> unpack_each(const Rows& rows) {
  return {{}, rows};
}

}  // namespace py
