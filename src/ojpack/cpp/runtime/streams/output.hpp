// Standard output and standard error.
#pragma once
#include <unistd.h>
#include "../core/exceptions.hpp"

namespace py {

// Windows turns "\r\n" into "\n" on reading, and back on writing, unless it is told not to.
#ifdef _WIN32
inline void keep_line_ends(int stream) { _setmode(stream, 0x8000); }
#else
inline void keep_line_ends(int) {}
#endif

Buffer output;

// For each stream: the bytes that this run has written, and the most that any run has.
Small written[3], delivered[3];

// A second run skips what the first one has written.
void deliver(int stream, Span text) {
  Small end = written[stream] += text.bytes;
  for (Small left, sent; (left = end - delivered[stream]) > 0; delivered[stream] += sent)
    if ((sent = ::write(stream, text.data + text.bytes - left, left)) <= 0) _Exit(1);
}

PY_APART None flush() { return deliver(1, output), output.used = 0, none; }

None write(const auto&... parts) {
  (put(output, parts), ...);
  return output.used >> 16 ? flush() : none;
}

None print(const auto&... parts) {
  ((put(output, parts), output.push(' ')), ...);
  output.used -= sizeof...(parts) > 0;
  return output.push('\n'), write();
}

// `print(*items, sep=between, end="")`. Tells whether there was an item.
bool write_joined(auto between, const auto& items) {
  bool has_item = false;
  for (auto&& item : items) {
    if (std::exchange(has_item, true)) put(output, between);
    write(item);
  }
  return has_item;
}

// `sys.stdout.write` and `sys.stdout.buffer.write`.
template <bool u> Small write_text(const Text<u>& text) { return write(text.span()), text.size(); }

void write_lines(const auto& lines) {
  for (auto&& line : lines) write_text(line);
}

inline None write_error(Span text) { return deliver(2, text), none; }

// `sys.stderr.write`
inline Small write_error_text(const Str& text) { return write_error(text), text.size(); }

[[noreturn]] void finish(int status) { flush(), _Exit(status); }

// With: trace_line
const char* volatile trace_line;

[[noreturn]] void crash(const char* name, Span message, int status) {
  flush();
  // With: trace_line
  if (trace_line) deliver(2, trace_line), deliver(2, "\n");
  for (Span text : {Span(name), Span(": ", message.bytes ? 2 : 0), message, Span("\n")})
    deliver(2, text);
  finish(status);
}

// Where nothing catches exceptions, none is thrown.
void raise(const char* name, Span message, const char* bases) {
  // With: Exception
  throw Exception{name, Str(message), bases};
  crash(name, message, 1);
}

void unsupported(const char* what) {
  flush(), deliver(2, "The C++ translation does not support "), deliver(2, what);
  deliver(2, ". Submit this solution as Python.\n"), finish(1);
}

}  // namespace py
