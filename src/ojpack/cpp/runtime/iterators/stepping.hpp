// Iterating over an instance that has `__next__`.
#pragma once
#include "../core/exceptions.hpp"
#include "cursors.hpp"

namespace py {

template <class F> struct UntilStop : Lazy<UntilStop<F>, ResultOf<F>> {
  F step;
  bool next(ResultOf<F>& item) {
    try {
      return item = step(), true;
    } catch (const Exception& error) {
      if (!error.is("StopIteration")) throw;
      return false;
    }
  }
};

template <class F> UntilStop<F> until_stop(F step) { return {{}, step}; }

}  // namespace py
