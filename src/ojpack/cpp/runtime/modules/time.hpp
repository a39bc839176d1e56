// Clocks. A second run sees the readings of the first again.
#pragma once
#include <sys/time.h>
#include <unistd.h>
#include <ctime>
#include "../core/basics.hpp"

namespace py {

struct Readings {
  Small* values;
  Small at, stop, capacity;
  template <class F> Small recorded(F read) {
    if (at < stop) return values[at++];
    if (stop == capacity && !(values = (Small*)realloc(values, 8 * (capacity = 2 * stop + 64))))
      _Exit(1);
    return at = stop + 1, values[stop++] = read();
  }
};

inline Readings readings;

inline Small time_ns() {
  return readings.recorded([] {
    timeval now;
    gettimeofday(&now, nullptr);
    return (now.tv_sec * 1000000LL + now.tv_usec) * 1000;
  });
}

inline Small process_time_ns() {
  return readings.recorded([] { return clock() * (1000000000LL / CLOCKS_PER_SEC); });
}

// A second run does not wait again.
inline void sleep(double seconds) {
  if (seconds < 0) raise("ValueError", "sleep length must be non-negative", reworded);
  readings.recorded([=] { return usleep(seconds * 1e6); });
}

}  // namespace py
