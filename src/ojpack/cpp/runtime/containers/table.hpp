// The hash table under dicts and sets. It keeps its entries in the order of insertion.
#pragma once
#include "hashing.hpp"

namespace py {

template <class K, class V> struct Table : Object {
  struct Entry {
    K key;
    [[no_unique_address]] V value;
  };
  // The entries lie in `first..stop`, `used` of them alive. `room` more fit before a rebuild.
  unsigned used = 0, first = 0, stop = 0, room = 0, mask = 0;
  // Counts the rebuilds that changed the positions of entries.
  unsigned moves = 0;
  Entry* entries = nullptr;
  // One block holds the entries, then their hashes (0 for a deleted entry), then twice as many
  // slots. A slot is 0 if empty, 1 if deleted, or else the top of a hash above an entry's position.
  static inline unsigned no_slots[1];
  unsigned *hashes = nullptr, *slots = no_slots;

  Table() = default;
  Table(const Table&) = delete;
  ~Table() { empty(); }
  static Word bytes_for(Word slots) { return slots / 2 * (sizeof(Entry) + 12); }
  static unsigned hash_of(const K& key) { return scramble(digest(key)) >> 32 | 1u << 31; }
  void empty() {
    for (unsigned i = first; i < stop; ++i)
      if (hashes[i]) entries[i].~Entry();
    if (entries) release(entries, bytes_for(mask + 1));
    used = first = stop = room = mask = 0, ++moves;
    entries = nullptr, slots = no_slots;
  }
  // The position of the key's entry, or -1.
  Small lookup(const K& key, unsigned hash) const {
    for (unsigned at = hash, slot; (slot = slots[at & mask]); ++at) {
      if ((slot ^= hash & ~mask) > mask) continue;
      // With: py_eq
      const Entry* before = entries;
      // With: py_eq
      if (hashes[slot] != hash) continue;
      bool is_match = matches(K(entries[slot].key), key);
      // With: py_eq
      if (entries != before || slot >= stop || !hashes[slot]) return lookup(key, hash);
      if (is_match) return slot;
    }
    return -1;
  }
  Small lookup(const K& key) const { return lookup(key, hash_of(key)); }
  void link(unsigned hash, unsigned i) {
    unsigned at = hash;
    while (slots[at & mask] > 1) ++at;
    slots[at & mask] = (hash & ~mask) | i;
    hashes[i] = hash;
  }
  // Moves the live entries to a new block, after `gap` unused places.
  PY_APART void regrow(unsigned gap) {
    Word count = 4;
    while (count < 3ULL * used + 2 * gap + 2) count *= 2;
    if (count >> 31) raise("MemoryError", "");
    Entry* old = std::exchange(entries, (Entry*)allocate(bytes_for(count)));
    unsigned* old_hashes = std::exchange(hashes, (unsigned*)(entries + count / 2));
    Word old_bytes = bytes_for(std::exchange(mask, count - 1) + 1);
    slots = (unsigned*)memset(hashes + count / 2, 0, count * 4);
    memset(hashes, 0, gap * 4);
    unsigned to = gap;
    for (unsigned i = first; i < stop; ++i) {
      if (i + 16 < stop) __builtin_prefetch(slots + (old_hashes[i + 16] & mask));
      if (old_hashes[i])
        memcpy((void*)(entries + to), old + i, sizeof(Entry)), link(old_hashes[i], to++);
    }
    moves += to != stop || first != gap;
    first = gap, stop = to, room = count / 2 - to;
    if (old) release(old, old_bytes);
  }
  // The key must be new.
  Entry& add(K key, V value, unsigned hash) {
    if (!room) regrow(0);
    --room, ++used;
    link(hash, stop);
    return *::new (entries + stop++) Entry{std::move(key), std::move(value)};
  }
  // The key's entry, which is added with `value` if it is new.
  Entry& entry(K key, V value) {
    unsigned hash = hash_of(key);
    Small i = lookup(key, hash);
    return i < 0 ? add(std::move(key), std::move(value), hash) : entries[i];
  }
  Entry take(unsigned i) {
    unsigned at = hashes[i];
    while (slots[at & mask] != ((hashes[i] & ~mask) | i)) ++at;
    slots[at & mask] = 1, hashes[i] = 0, --used;
    while (first < stop && !hashes[first]) ++first;
    return std::move(entries[i]);
  }
  // The table must not be empty.
  Entry take_last() {
    while (!hashes[stop - 1]) --stop;
    return take(stop - 1);
  }
  void fill_from(const Table& other) {
    for (unsigned i = other.first; i < other.stop; ++i)
      if (other.hashes[i]) add(other.entries[i].key, other.entries[i].value, other.hashes[i]);
  }
};

// Visits the keys (part 0), the values (1) or both (2).
template <class K, class V, int part, class Seen, bool backward = false> struct TableCursor {
  using Item = Seen;
  Handle<Table<K, V>> table;
  const char* message;
  unsigned used = table.body->used, left = used, moves = table.body->moves;
  unsigned at = backward ? table.body->stop - 1 : table.body->first;
  TableCursor iter() const { return *this; }
  bool next(Item& item) {
    Table<K, V>* t = table.body;
    if (!t) return false;
    if (t->used != used) raise("RuntimeError", message);
    if (!left--) return table = {}, false;
    if (t->moves != moves) unsupported("a loop over a dict or set whose keys it replaces");
    while (at < t->stop && !t->hashes[at]) at += backward ? -1 : 1;
    if (at >= t->stop) return table = {}, false;
    auto& [key, value] = t->entries[backward ? at-- : at++];
    if constexpr (part == 0)
      item = key;
    else if constexpr (part == 1)
      item = value;
    else
      item = {key, value};
    return true;
  }
};

template <class K> [[noreturn, gnu::cold, gnu::noinline]] void missing_key(const K& key) {
  raise("KeyError", describe(key));
}

}  // namespace py
