// The heap: pools for small blocks, counted references, and a growing array.
#pragma once
#include <unistd.h>
#include "compare.hpp"

namespace py {

// Blocks up to this many bytes come from pools. The sanitizer must see every block.
#ifdef __SANITIZE_ADDRESS__
constexpr Word pooled = 0;
#else
constexpr Word pooled = 256;
#endif

// Asks Linux for pages of 2 MB, which take fewer faults than pages of 4 KB.
#ifdef __GLIBC__
extern "C" int madvise(void*, size_t, int) noexcept, mallopt(int, int) noexcept;
inline void use_huge_pages(void* block, Word bytes) {
  const int top_pad = -2, mmap_threshold = -3, huge_pages = 14, pad = 1 << 23;
  static char* top;
  if (!top) mallopt(top_pad, pad), mallopt(mmap_threshold, 1 << 21);
  if (bytes >> 21) madvise((void*)(Word(block) & -4096), bytes + 32, huge_pages);
  if (top != sbrk(0)) madvise((top = (char*)sbrk(0)) - pad, pad, huge_pages);
}
#else
inline void use_huge_pages(void*, Word) {}
#endif

void* heap_block(void* old, Word bytes) {
  void* block = realloc(old, bytes);
  if (!block) raise("MemoryError", "");
  return use_huge_pages(block, bytes), block;
}

// Every block from malloc is in one ring, so that a second run can start with an empty heap.
struct Block {
  Block *before, *after;
};

Block blocks{&blocks, &blocks};
// The free blocks of 16, 32, ... bytes. Each one starts with the address of the next.
void* pools[17];

PY_APART void* resize_block(void* old, Word bytes) {
  Block* block = (Block*)heap_block(old ? (Block*)old - 1 : nullptr, bytes + sizeof(Block));
  if (!old) *block = {&blocks, blocks.after};
  block->before->after = block->after->before = block;
  return block + 1;
}

PY_APART void free_block(void* data) {
  Block* block = (Block*)data - 1;
  block->before->after = block->after;
  block->after->before = block->before;
  free(block);
}

PY_INLINE void release(void* data, Word bytes) {
  if (bytes > pooled) return free_block(data);
  memcpy(data, pools + (bytes + 15) / 16, 8);
  pools[(bytes + 15) / 16] = data;
}

PY_APART void fill_pool(Word bytes) {
  char* start = (char*)resize_block(nullptr, bytes * 256);
  for (int i = 256; i--;) release(start + i * bytes, bytes);
}

PY_INLINE void* allocate(Word bytes) {
  if (bytes > pooled) return resize_block(nullptr, bytes);
  Word kind = (bytes + 15) / 16;
  if (!pools[kind]) fill_pool(kind * 16);
  void* data = pools[kind];
  memcpy(pools + kind, data, 8);
  return data;
}

void* reallocate(void* old, Word old_bytes, Word bytes) {
  if (old_bytes > pooled) return resize_block(old, bytes);
  void* data = allocate(bytes);
  if (old) memcpy(data, old, old_bytes), release(old, old_bytes);
  return data;
}

// The base of all that a Handle points to.
struct Object {
  unsigned refs = 0;

  static void* operator new(size_t bytes) { return allocate(bytes); }
  static void operator delete(void* data, size_t bytes) { release(data, bytes); }
};

// An object whose deletion waits, because too many deletions are nested already.
struct Doomed : Object {
  void* body;
  void (*dispose)(void*);
  Doomed* next;
};

Doomed* doomed;
int nested_deletions;

// With: derives Iterator
template <class Body> void destroy_nested(void* body) {
  if (nested_deletions > 200) {
    doomed = new Doomed{{}, body, destroy_nested<Body>, doomed};
    return;
  }
  ++nested_deletions;
  delete (Body*)body;
  while (doomed && nested_deletions == 1) {
    Doomed* first = std::exchange(doomed, doomed->next);
    first->dispose(first->body);
    delete first;
  }
  --nested_deletions;
}

template <class Body> PY_APART void destroy(Body* body) {
  // Only the program's own types and iterators can be nested to any depth.
  // With: derives Iterator
  if (!std::is_trivially_destructible_v<Body>) return destroy_nested<Body>(body);
  delete body;
}

// A counted reference. It is null only in a variable that is not set yet.
template <class Body> struct Handle {
  Body* body = nullptr;
  Handle() = default;
  explicit Handle(Body* target) : body(target) { ++body->refs; }
  PY_INLINE Handle(const Handle& other) : body(other.body) {
    if (body) ++body->refs;
  }
  Handle(Handle&& other) : body(std::exchange(other.body, nullptr)) {}
  // By value, so that `node = node->next` holds the next node before it drops this one.
  Handle& operator=(Handle other) {
    std::swap(body, other.body);
    return *this;
  }
  PY_INLINE ~Handle() {
    if (body && !--body->refs) destroy(body);
  }
};

// One word: a small value itself if the word is even, or else the address of a Box plus one.
template <class Box, class Bits> struct Tagged {
  Bits word = 0;
  Tagged() = default;
  Tagged(const Tagged& other) : word(other.word) {
    if (!is_small()) ++box()->refs;
  }
  Tagged(Tagged&& other) : word(std::exchange(other.word, 0)) {}
  void operator=(Tagged other) { std::swap(word, other.word); }
  PY_INLINE ~Tagged() {
    if (!is_small()) drop(box());
  }
  PY_APART static void drop(Box* box) {
    if (!--box->refs) release(box, box->capacity);
  }
  bool is_small() const { return !(word & 1); }
  Box* box() const { return (Box*)(word - 1); }
  explicit operator bool() const { return word; }
};

// It is never copied.
template <class T> struct Vector : Object {
  unsigned used = 0, capacity = 0;
  // The free places before `data`, which make `pop(0)` quick.
  // With: .dropped
  unsigned dropped = 0;
  T* data = nullptr;
  ~Vector() {
    for (unsigned i = 0; i < used; ++i) data[i].~T();
    // With: .dropped
    data -= dropped, capacity += dropped;
    if (data) release(data, capacity * sizeof(T));
  }
  PY_APART void reserve(Small count) {
    if (count <= capacity) return;
    if (count >> 31) raise("MemoryError", "");
    // With: .dropped
    if (dropped && takes_back_dropped() && count <= capacity) return;
    count = max(count, capacity + (capacity < 64 ? capacity + 2 : capacity / 2));
    data = (T*)reallocate(data, capacity * sizeof(T), count * sizeof(T));
    capacity = count;
  }
  // Tells whether the room that it gains is worth the move.
  bool takes_back_dropped() {
    relocate(data - dropped, data, used);
    data -= dropped, capacity += dropped;
    return std::exchange(dropped, 0) > used / 2;
  }
  void push(T item) {
    if (used == capacity) reserve(used + 1LL);
    ::new (data + used++) T(std::move(item));
  }
  void trade(Vector& other) {
    std::swap(used, other.used);
    std::swap(capacity, other.capacity);
    std::swap(data, other.data);
    // With: .dropped
    std::swap(dropped, other.dropped);
  }
};

}  // namespace py
