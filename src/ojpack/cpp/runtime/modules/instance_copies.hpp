// `copy.deepcopy` of the program's instances.
#pragma once
#include "../core/instances.hpp"
#include "copy.hpp"

namespace py {

// With: py_deepcopy
template <class C> Ref<C> copy_deeply(const Ref<C>& x, Copies& copies) {
  if (Small i = copies.lookup(Small(x.body)); i >= 0) return Ref<C>((C*)copies.entries[i].value);
  auto made = make<C>();
  copies.entry(Small(x.body), made.body);
  return made->py_deepcopy(x, copies), made;
}

}  // namespace py
