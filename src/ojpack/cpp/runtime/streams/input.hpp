// Standard input. All that was read is kept, because a second run reads it again.
#pragma once
#include "../iterators/cursors.hpp"
#include "../text/characters.hpp"
#include "output.hpp"

namespace py {

struct Input {
  char* data;
  Small at, stop, capacity;
  bool has_ended;
  // `sys.stdin` translates line ends on Windows only, and `sys.stdin.buffer` never does.
  Input& as_bytes() {
    if (!capacity) keep_line_ends(0);
    return *this;
  }
  // Reads what has arrived. The other side of a pipe may be waiting for the output.
  PY_APART bool fill() {
    if (has_ended) return false;
    flush();
    if (stop + 65536 > capacity) data = (char*)heap_block(data, capacity = stop * 3 / 2 + 65536);
    Small got = ::read(0, data + stop, 65536);
    has_ended = got <= 0;
    return !has_ended && (stop += got);
  }
  Span consume(Small count) { return {data + std::exchange(at, at + count), count}; }
  // With its line end, if it has one.
  Span next_line() {
    for (Small seen = at; seen < stop || fill(); seen = stop)
      if (auto* end = (char*)memchr(data + seen, '\n', stop - seen))
        return consume(end + 1 - data - at);
    return consume(stop - at);
  }
  // All the rest if `count` is negative.
  Span next_bytes(Small count) {
    while ((count < 0 || stop - at < count) && fill()) continue;
    return consume(count < 0 ? stop - at : min(count, stop - at));
  }
};

Input standard_input;

inline Str input() {
  Span line = standard_input.next_line();
  if (!line.bytes) raise("EOFError", "");
  line.bytes -= line.data[line.bytes - 1] == '\n';
  return decode(line);
}

template <bool u = true> Text<u> read_line() {
  if constexpr (u)
    return decode(standard_input.next_line());
  else
    return Bytes(standard_input.as_bytes().next_line());
}

inline Str read_all() { return decode(standard_input.next_bytes(-1)); }

inline Bytes read_bytes(Index count) { return Bytes(standard_input.as_bytes().next_bytes(count)); }

inline Str read_characters(Index count) {
  if (count.value < 0) return read_all();
  Buffer out;
  for (Small left = count; left--;) {
    Span lead = standard_input.next_bytes(1);
    if (!lead.bytes) break;
    unsigned char c = lead.data[0];
    out.push(c);
    out.add(standard_input.next_bytes((c >= 0xC0) + (c >= 0xE0) + (c >= 0xF0)));
  }
  return decode(out);
}

template <bool u> struct Lines : Lazy<Lines<u>, Text<u>> {
  bool next(Text<u>& line) { return bool(line = read_line<u>()); }
};

}  // namespace py
