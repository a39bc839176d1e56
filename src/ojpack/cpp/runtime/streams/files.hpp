// `io.StringIO`, `io.BytesIO` and `open(0)`.
#pragma once
#include "../containers/list.hpp"
#include "input.hpp"

namespace py {

// Text mode: both "\r\n" and "\r" become "\n".
inline Str with_newlines(Span text) {
  if (!memchr(text.data, '\r', text.bytes)) return decode(text);
  Buffer out;
  for (Small i = 0; i < text.bytes; ++i)
    if (text.data[i] != '\r')
      out.push(text.data[i]);
    else if (i + 1 == text.bytes || text.data[i + 1] != '\n')
      out.push('\n');
  return decode(out);
}

struct FileBody : Buffer {
  Small at = 0;
  bool reads_input = false;
};

// A file in memory, or standard input opened again.
template <bool u> struct File : Handle<FileBody> {
  using Handle<FileBody>::Handle;
  using Item = Text<u>;
  // The bytes that are not read yet.
  Span unread() const {
    Span all = *body;
    return all.part(min(body->at, all.bytes), all.bytes);
  }
  Text<u> from_input(Span text) const {
    if constexpr (u)
      return with_newlines(text);
    else
      return Bytes(text);
  }
  Text<u> readline() const {
    if (body->reads_input && !unread().bytes) {
      // A lone "\r" ends a line here too, so one line of the input may hold several.
      Text<u> line = from_input(standard_input.next_line());
      body->at = body->used = 0;
      body->add(line);
    }
    Span rest = unread();
    if (auto* end = (const char*)memchr(rest.data, '\n', rest.bytes))
      rest.bytes = end + 1 - rest.data;
    return body->at += rest.bytes, Text<u>(rest);
  }
  Text<u> read(Index count = -1) const {
    if (body->reads_input && !body->used && count.value < 0)
      return from_input(standard_input.next_bytes(-1));
    if (body->reads_input) body->add(from_input(standard_input.next_bytes(-1)));
    Span rest = unread();
    Small stop = count.value < 0 ? rest.bytes : 0;
    for (Small left = count; left > 0 && stop < rest.bytes; --left)
      for (++stop; u && stop < rest.bytes && !starts_character(rest.data[stop]);) ++stop;
    return body->at += stop, Text<u>(rest.part(0, stop));
  }
  Small write(const Text<u>& text) const {
    Span added = text;
    if (body->reads_input) raise("OSError", "not writable", reworded);
    if (body->at < body->used) counts_bytes(), File::check_plain(added);
    while (added.bytes && body->used < body->at) body->push(0);
    Small shared = min(unread().bytes, added.bytes);
    if (shared) memcpy(body->data + body->at, added.data, shared);
    body->add(added.part(shared, added.bytes));
    return body->at += added.bytes, text.size();
  }
  static void check_plain(Span text) {
    if (u && !text.is_ascii()) unsupported("positions in a StringIO that is not ASCII");
  }
  // Called where Python counts characters and this file counts bytes.
  void counts_bytes() const {
    if (body->reads_input) unsupported("positions in standard input");
    check_plain(*body);
  }
  Small tell() const { return counts_bytes(), body->at; }
  Small seek(Index offset, Index whence) const {
    if (offset.value || whence.value || body->reads_input) counts_bytes();
    if (!whence.value && offset.value < 0) raise("ValueError", "negative seek value", reworded);
    return body->at = max<Small>(offset.value + (whence.value == 1   ? body->at
                                                 : whence.value == 2 ? body->used
                                                                     : 0),
                                 0);
  }
  Small truncate(Index size) const {
    if (size.value) counts_bytes();
    if (size.value < 0) raise("ValueError", "negative size value", reworded);
    return body->used = min<Small>(size, body->used), size;
  }
  Text<u> getvalue() const { return Text<u>(*body); }
  File iter() const { return *this; }
  bool next(Text<u>& line) const { return bool(line = readline()); }
};

template <bool u> File<u> memory_file(const Text<u>& text) {
  File<u> made(new FileBody);
  return made.body->add(text), made;
}

template <bool u> File<u> open_input(Index number) {
  if (number.value) unsupported("open() of anything but standard input");
  standard_input.as_bytes();
  File<u> made(new FileBody);
  return made.body->reads_input = true, made;
}

}  // namespace py
