// A slice as a value, which a class's `__getitem__` gets for `x[a:b]`.
#pragma once
#include "unions.hpp"

namespace py {

template <class Int> struct SliceValue { Optional<Int> start, stop, step; };

}  // namespace py
