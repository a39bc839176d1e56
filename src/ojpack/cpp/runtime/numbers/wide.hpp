// 128 bits for the steps before a remainder, as in `a * b % m`, so that the first run goes on.
#pragma once
#include "bigint.hpp"

namespace py {

struct Wide {
  Long value;
  Wide(Int64 x) : value(x.value) {}
  Wide(Machine auto x) : value(x) {}
  PY_INLINE friend Wide operator+(Wide a, Wide b) {
    return __builtin_add_overflow(a.value, b.value, &b.value) ? overflow(), a : b;
  }
  PY_INLINE friend Wide operator-(Wide a, Wide b) {
    return __builtin_sub_overflow(a.value, b.value, &b.value) ? overflow(), a : b;
  }
  PY_INLINE friend Wide operator*(Wide a, Wide b) {
    return __builtin_mul_overflow(a.value, b.value, &b.value) ? overflow(), a : b;
  }
  PY_INLINE friend Int64 operator%(Wide a, Int64 b) {
    if (__builtin_expect(a.value == Small(a.value), 1)) return floor_remainder(a.value, b.value);
    return Small(divide_long(a.value, b.value, true));
  }
};

// The wider integers need no such help.
template <class Int> auto wide(const Int& x) {
  return std::conditional_t<Same<Int, Int64>, Wide, Int>(x);
}

}  // namespace py
