// A slice as a value, which a class's `__getitem__` gets for `x[a:b]`.
#pragma once
#include "unions.hpp"

namespace py {

template <class Int> struct SliceValue { Optional<Int> start, stop, step; };

template <class R, class Int> R slice_indices(const SliceValue<Int>& key, const Int& size) {
  Int step = key.step.is_none() ? Int(1) : *key.step, low = step < 0 ? -1 : 0, high = size + low;
  if (size < 0) raise("ValueError", "length should not be negative", reworded);
  if (!step) raise("ValueError", "slice step cannot be zero");
  auto within = [&](const Optional<Int>& end, const Int& missing) {
    Int at = end.is_none() ? missing : *end < 0 ? *end + size : *end;
    return at < low ? low : high < at ? high : at;
  };
  return {within(key.start, low ? high : low), within(key.stop, low ? low : high), step};
}

}  // namespace py
