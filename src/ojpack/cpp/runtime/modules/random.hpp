// `random`: the Mersenne Twister, with the same stream as Python's for each seed.
#pragma once
#include "../containers/set.hpp"
#include "../iterators/range.hpp"
#include "../numbers/floats.hpp"
#include "math.hpp"
#include "time.hpp"

namespace py {

struct Twister {
  unsigned state[624], at;
  bool is_seeded;
  // `gauss` makes two numbers at a time, and keeps the second here. NaN stands for none.
  // With: gauss
  double spare_gauss;
  void start(const BigInt& seed) {
    Digits key = seed;
    unsigned words = max((bit_length(seed) + 31) / 32, 1), i = 1;
    state[0] = 19650218;
    for (unsigned j = 1; j < 624; ++j)
      state[j] = 1812433253 * (state[j - 1] ^ state[j - 1] >> 30) + j;
    auto stir = [&](unsigned factor, unsigned added) {
      state[i] = (state[i] ^ (state[i - 1] ^ state[i - 1] >> 30) * factor) + added;
      if (++i == 624) state[0] = state[623], i = 1;
    };
    for (unsigned k = 0; k < max(words, 624); ++k)
      stir(1664525, (key[k % words / 2] >> k % words % 2 * 32) + k % words);
    for (int k = 0; k < 623; ++k) stir(1566083941, -i);
    state[0] = 1u << 31, at = 0, is_seeded = true;
    // With: gauss
    spare_gauss = nan;
  }
  PY_APART void start() { start(time_ns() + Small(this)); }
  unsigned draw() {
    if (!is_seeded) start();
    unsigned following = at == 623 ? 0 : at + 1;
    unsigned y = (state[at] & 1u << 31) | (state[following] & ~0u >> 1);
    y = state[at] = state[at < 227 ? at + 397 : at - 227] ^ y >> 1 ^ y % 2 * 0x9908B0DF;
    at = following;
    y ^= y >> 11, y ^= y << 7 & 0x9D2C5680, y ^= y << 15 & 0xEFC60000;
    return y ^ y >> 18;
  }
  // At most 64 bits.
  Word draw(Small bits) {
    if (bits <= 32) return bits ? draw() >> (32 - bits) : 0;
    Word low = draw();
    return low | Word(draw() >> (64 - bits)) << 32;
  }
};

inline Twister generator;

None seed(const auto& x) { return generator.start(widened(x)), none; }

inline double random() {
  Small high = generator.draw(27);
  return (high << 26 | generator.draw(26)) / 0x1p53;
}

inline double uniform(double low, double high) { return low + (high - low) * random(); }

inline double gauss(double mean, double deviation) {
  if (!generator.is_seeded) generator.start();
  double z = std::exchange(generator.spare_gauss, nan);
  if (z != z) {
    double angle = random() * 6.283185307179586, radius = sqrt(-2 * log(1 - random()));
    z = apply(::cos, angle) * radius, generator.spare_gauss = apply(::sin, angle) * radius;
  }
  return mean + z * deviation;
}

// The method of Kinderman and Monahan. The constant is 4 * exp(-0.5) / sqrt(2).
inline double normalvariate(double mean, double deviation) {
  for (;;) {
    double u = random(), v = 1 - random(), z = 1.7155277699214135 * (u - 0.5) / v;
    if (z * z / 4 <= -log(v)) return mean + z * deviation;
  }
}

template <class Int> Int getrandbits(Index count) {
  Small bits = count;
  if (bits < 0) raise("ValueError", "number of bits must be non-negative", reworded);
  if constexpr (Same<Int, BigInt>)
    if (bits > 62) {
      Limbs* limbs = BigInt::blank((bits - 1) / 64 + 1, false);
      for (Word* out = limbs->data(); bits > 0; bits -= 64) *out++ = generator.draw(min(bits, 64));
      return BigInt::trimmed(limbs);
    }
  if (bits > 64) overflow();
  return Int::exactly(generator.draw(bits));
}

template <class Int> Int random_below(const Int& limit) {
  for (Small bits = bit_length(limit);;)
    if (Int x = getrandbits<Int>(bits); x < limit) return x;
}

inline Small random_index(Small size) { return random_below(Int64(size)).value; }

template <class Int> Int randrange(Int start, Int stop) {
  if (start >= stop) raise("ValueError", "empty range for randrange()", reworded);
  return start + random_below(stop - start);
}

template <class Int> Int random_step(const Range<Int>& choices) {
  if (!choices) raise("ValueError", "empty range for randrange()", reworded);
  return choices.start + choices.step * random_below(choices.length());
}

// The items of a range are not listed.
template <class Items> auto item_at(const Items& items, Small i) {
  if constexpr (requires { items.item_at(i); })
    return items.item_at(i);
  else
    return items[i];
}

template <class Items> auto choice(const Items& items) {
  if (!truth(items)) raise("IndexError", "Cannot choose from an empty sequence", reworded);
  return item_at(items, random_index(items.size()));
}

template <class T> None shuffle(const List<T>& items) {
  for (Small i = items.size() - 1; i > 0; --i) std::swap(items[i], items[random_index(i + 1)]);
  return none;
}

template <class Items> List<ItemOf<Items>> sample(const Items& items, Index wanted) {
  Small size = items.size(), count = wanted, set_size = 1;
  if (count < 0 || count > size)
    raise("ValueError", "Sample larger than population or is negative", reworded);
  auto chosen = List<ItemOf<Items>>::with_room(count);
  // Python copies the items unless a set of the chosen positions would be smaller.
  while (set_size < 3 * count) set_size *= 4;
  if (size <= 21 + (count > 5 ? set_size : 0)) {
    for (auto pool = to_list(items); count--; --size) {
      Small i = random_index(size);
      chosen.append(pool[i]);
      pool[i] = pool[size - 1];
    }
  } else {
    for (auto seen = set<Int64>(); chosen.size() < count;)
      if (Small i = random_index(size); !seen.contains(i))
        seen.add(i), chosen.append(item_at(items, i));
  }
  return chosen;
}

template <class Items> List<ItemOf<Items>> choices(const Items& items, Index count) {
  auto chosen = list<ItemOf<Items>>();
  for (double size = items.size(); chosen.size() < count.value;)
    chosen.append(item_at(items, random() * size));
  return chosen;
}

template <class Items, class Weights>
List<ItemOf<Items>> choices(const Items& items, const Weights& weights, Index count) {
  auto sums = to_list(weights);
  Small size = items.size();
  if (sums.size() != size)
    raise("ValueError", "The number of weights does not match the population", reworded);
  for (Small i = 1; i < size; ++i) sums[i] = sums[i - 1] + sums[i];
  double total = convert<double>(sums[-1]);
  if (!(total > 0) || !is_finite(total))
    raise("ValueError", "Total of weights must be greater than zero", reworded);
  auto chosen = list<ItemOf<Items>>();
  while (chosen.size() < count.value) {
    Small low = 0, high = size - 1;
    for (double x = random() * total; low < high;)
      if (Small middle = (low + high) / 2; x < sums[middle])
        high = middle;
      else
        low = middle + 1;
    chosen.append(item_at(items, low));
  }
  return chosen;
}

}  // namespace py
