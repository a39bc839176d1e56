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

}  // namespace py
