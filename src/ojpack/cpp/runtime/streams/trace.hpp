// In a traced build, a crash names the Python line.
#pragma once
#include <csignal>
#include <exception>
#include "output.hpp"

namespace py {

// After a call that returns, the current line is the caller's again.
struct TracedCall {
  const char* line = trace_line;
  int exceptions = std::uncaught_exceptions();
  ~TracedCall() {
    if (std::uncaught_exceptions() == exceptions) trace_line = line;
  }
};

inline void report_crash(int) { crash("RecursionError", "the stack overflowed", 1); }

#ifdef _WIN32
extern "C" __declspec(dllimport) void* AddVectoredExceptionHandler(unsigned long,
                                                                   long (*)(unsigned**));
extern "C" __declspec(dllimport) int SetThreadStackGuarantee(unsigned long*);
inline void watch_stack() {
  unsigned long spare = 65536;
  SetThreadStackGuarantee(&spare);
  // The record starts with its code, which here is STATUS_STACK_OVERFLOW.
  AddVectoredExceptionHandler(1, [](unsigned** record) {
    if (**record == 0xC00000FD) report_crash(0);
    return 0L;
  });
}
#else
inline void watch_stack() {
  static char spare[65536];
  stack_t stack{};
  stack.ss_sp = spare, stack.ss_size = sizeof spare;
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = report_crash, action.sa_flags = SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  sigaction(SIGBUS, &action, nullptr);
}
#endif

}  // namespace py
