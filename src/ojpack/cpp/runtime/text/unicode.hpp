// The forms of the tables of Unicode.
#pragma once
#include <initializer_list>
#include "../core/basics.hpp"

namespace py {

// A set of characters. `runs` counts those outside it, then those inside, and so on from 0.
template <int count> struct CodePoints {
  int run_ends[count]{};
  bool ascii[128]{};
  constexpr CodePoints(const int (&runs)[count]) {
    for (int i = 0, c = 0; i < count; c = run_ends[i++])
      for (run_ends[i] = c + runs[i]; c < run_ends[i] && c < 128; ++c) ascii[c] = i % 2;
  }
  // In bytes, only ASCII has letters and digits.
  bool includes(Small c, bool unicode = true) const {
    if (c < 128) return ascii[c];
    int low = 0;
    for (int step = 1024; step; step /= 2)
      if (low + step <= count && run_ends[low + step - 1] <= c) low += step;
    return unicode && low % 2;
  }
};

// Adds `shift` to every `step`-th character from `start` to `start + reach`. Some characters become
// two or three: "ß" is "SS" in upper case.
struct CaseRule {
  int start, reach, step, shift, second = 0, third = 0;
};

// In the order of their starts.
using CaseRules = std::initializer_list<CaseRule>;

}  // namespace py
