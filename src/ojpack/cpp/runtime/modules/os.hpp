// `os`: the environment, tests for files, and the standard streams by number.
#pragma once
#include <fcntl.h>
#include <sys/stat.h>
#include "../containers/hashing.hpp"
#include "../streams/input.hpp"
#include "time.hpp"

namespace py {

template <class R> R getenv(const Str& name, R otherwise) {
  const char* value = ::getenv(concat(name, Span("", 1)).span().data);
  return value ? convert<R>(decode(value)) : otherwise;
}

#ifdef _WIN32
inline const char* system_name(const char* windows, const char*, const char*) { return windows; }
#elif defined(__APPLE__)
inline const char* system_name(const char*, const char* mac, const char*) { return mac; }
#else
inline const char* system_name(const char*, const char*, const char* other) { return other; }
#endif

inline bool has_variable(const Str& name) {
  return ::getenv(concat(name, Span("", 1)).span().data);
}

// `kind` is S_IFDIR, S_IFREG, or 0 for any.
inline bool path_exists(const Str& path, unsigned kind = 0) {
  struct stat found;
  return !stat(concat(path, Span("", 1)).span().data, &found) &&
         (!kind || (found.st_mode & S_IFMT) == kind);
}

inline bool is_folder(const Str& path) { return path_exists(path, S_IFDIR); }
inline bool is_file(const Str& path) { return path_exists(path, S_IFREG); }

// `os.fstat(number)`
struct FileStatus {
  Small st_size = 0;
};

inline FileStatus file_status(Index number) {
  struct stat found;
  if (fstat(number.value, &found)) raise("OSError", "[Errno 9] Bad file descriptor", reworded);
  return {found.st_size};
}

// From a file, as many bytes as are asked for. From a pipe, those that have arrived.
inline Bytes os_read(Index number, Index count) {
  if (number.value) unsupported("os.read() of anything but standard input");
  if (count.value < 0) raise("OSError", "[Errno 22] Invalid argument", reworded);
  Input& in = standard_input.as_bytes();
  return read_bytes(readings.recorded([&] {
    struct stat found;
    if (!fstat(0, &found) && (found.st_mode & S_IFMT) == S_IFREG) return count.value;
    if (in.at == in.stop && count.value) in.fill();
    return min(count.value, in.stop - in.at);
  }));
}

inline Small os_write(Index number, const Bytes& bytes) {
  if (number.value != 1 && number.value != 2) unsupported("os.write() to a file");
  // Python would put these bytes ahead of what waits in the buffer of `print`.
  if (number.value == 1 && bytes && output.used)
    unsupported("os.write() after print() with no flush");
  return deliver(number.value, bytes), bytes.size();
}

// `os.urandom`. These bytes differ in each run, but are not fit for secrets.
inline Bytes urandom(Index count) {
  if (count.value < 0) raise("ValueError", "negative argument not allowed", reworded);
  Buffer out;
  for (Word state = time_ns(); out.used < count.value;)
    out.push((state = scramble(state + 1)) >> 56);
  return Bytes(out);
}

// `sys.stdin = open(path)` or `sys.stdout = open(path, "w")`.
inline None reopen(Index number, const Str& path) {
  flush();
  // A second run finds the file open already.
  bool is_open = readings.recorded([&] {
    if (!number.value && standard_input.capacity) unsupported("opening a second input");
    int file = open(concat(path, Span("", 1)).span().data,
                    number.value ? O_WRONLY | O_CREAT | O_TRUNC : O_RDONLY, 0666);
    return file >= 0 && dup2(file, number.value) >= 0;
  });
  if (!is_open)
    raise("FileNotFoundError", concat("[Errno 2] No such file or directory: '", path, "'"),
          reworded);
  return none;
}

}  // namespace py
