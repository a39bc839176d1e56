// Runs the program, and again with wider integers whenever they overflow.
#pragma once
#include "../modules/random.hpp"
#include "../numbers/fixed.hpp"
#include "input.hpp"
#include "trace.hpp"

namespace py {

[[noreturn]] inline void run_catching(void (*program)()) {
  try {
    program();
  } catch (const Exception& error) {
    if (error.status) crash(error.name, error.message, error.status);
  }
  finish(0);
}

[[noreturn]] int run(void (*program)()) {
  keep_line_ends(1);
  // With: trace_line
  watch_stack();
  // With: Exception
  run_catching(program);
  program(), finish(0);
}

[[noreturn]] int run(auto narrow, auto... wider) {
  try {
    run(narrow);
  } catch (Overflow) {
  }
  flush();
  // Nothing of the first run is used again, so its whole heap goes.
  while (blocks.after != &blocks) free_block(blocks.after + 1);
  memset(pools, 0, sizeof pools);
  ::new (&output) Buffer;
  written[1] = written[2] = 0;
  // With: standard_input
  standard_input.at = 0;
  // With: set_int_max_str_digits
  digit_limit = 4300;
  // With: readings
  readings.at = 0;
  // With: generator
  generator.is_seeded = false;
  run(wider...);
}

}  // namespace py
