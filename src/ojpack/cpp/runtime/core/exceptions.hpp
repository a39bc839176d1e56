// Python's exceptions.
#pragma once
#include "../text/writing.hpp"

namespace py {

struct Exception {
  const char* name = "";
  Str message;
  // The names of the base classes, between spaces, if `is` doesn't know them.
  const char* bases = "";
  // The exit code, for SystemExit.
  int status = 1;
  // Whether `except kind` catches it.
  bool is(const char* kind) const {
    auto named = [&](const char* wanted) {
      return !strcmp(name, wanted) || strstr(concat(" ", bases, " ", Span("\0", 1)).span().data,
                                             concat(" ", wanted, " ", Span("\0", 1)).span().data);
    };
    auto under = [&](const char* base, const char* a, const char* b) {
      return !strcmp(kind, base) && (named(a) || named(b));
    };
    if (!strcmp(kind, "Exception"))
      return named(kind) || !(named("SystemExit") || named("BaseException"));
    return named(kind) || !strcmp(kind, "BaseException") ||
           under("LookupError", "IndexError", "KeyError") ||
           under("ArithmeticError", "ZeroDivisionError", "OverflowError") ||
           under("ValueError", "UnicodeDecodeError", "UnicodeEncodeError") ||
           under("RuntimeError", "RecursionError", "NotImplementedError") ||
           under("OSError", "FileNotFoundError", "PermissionError") ||
           under("NameError", "UnboundLocalError", "NameError");
  }
  const Exception& exactly() const {
    if (is(reworded)) unsupported("the message of this exception");
    return *this;
  }
};

// A value in the message of an exception. Only a program that catches one needs all of `repr`.
template <class T> Str describe(const T& x) {
  // With: catch
  if constexpr (requires { repr(x); }) return repr(x);
  if constexpr (Integer<T> || std::is_arithmetic_v<T>) return concat(x);
  if constexpr (Same<T, Str>) return concat("'", x, "'");
  return Str("the value");
}

inline void put(Buffer& out, const Exception& error) { out.add(error.message); }

// Ends the process at once, because freeing what the program holds would only take time.
// With: leave
[[noreturn]] void finish(int status);
// With: leave
[[noreturn]] void crash(const char* name, Span message, int status);

[[noreturn]] inline void leave(int status, const Str& message) {
  // With: Exception
  throw Exception{"SystemExit", message, "", status};
  if (status) crash("SystemExit", message, status);
  finish(0);
}

// An int is the exit code. Anything else but None is printed, and the exit code is 1.
template <class T = None> [[noreturn]] void exit(const T& code = none) {
  if constexpr (Sum<T>)
    code.visit([](const auto& member) { exit(member); }), finish(1);
  else if constexpr (Same<T, None>)
    leave(0, {});
  else if constexpr (Machine<T> || Integer<T>)
    leave(Index(code).value, concat(code));
  else
    leave(1, concat(code));
}

}  // namespace py
