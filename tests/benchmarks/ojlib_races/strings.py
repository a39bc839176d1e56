"""Races of string algorithms."""

import atcoder.string
from pyrival.data_structures.Trie import Trie as RivalTrie
from pyrival.strings import kmp, min_rotation
from pyrival.strings.hashing import Hashing
from pyrival.strings.LPSubstr import LPSubstr
from pyrival.strings.suffix_array import KASAI, SAIS
from tests.benchmarks.ojlib_races.race import Race, spans

from ojlib.strings.lyndon import least_rotation
from ojlib.strings.palindromes import palindrome_lengths
from ojlib.strings.prefix_function import find_all, prefix_function
from ojlib.strings.rolling_hash import RollingHash
from ojlib.strings.suffix_array import lcp_array, suffix_array
from ojlib.strings.trie import Trie
from ojlib.strings.z_array import z_array


class OnText(Race):
    length = 500_000
    shapes = ("500k random letters", "Fibonacci word of 500k")

    def make(self, rng, shape):
        if not shape:
            return ("".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=self.length)),)
        shorter, word = "a", "ab"
        while len(word) < self.length:
            shorter, word = word, word + shorter
        return (word[: self.length],)


class OnShorterText(OnText):
    length = 200_000
    shapes = ("200k random letters", "Fibonacci word of 200k")


class Borders(OnText):
    helpers = "prefix_function"

    def ojlib(self, text):
        return prefix_function(text)

    def pyrival(self, text):
        return kmp.partial(text)


class Occurrences(OnText):
    helpers = "find_all"

    def ojlib(self, text):
        return find_all(text, text[:100])

    def pyrival(self, text):
        return kmp.match(text, text[:100])

    def plain(self, text):
        """Quadratic at worst, but not here."""
        starts = [-1]
        while (start := text.find(text[:100], starts[-1] + 1)) >= 0:
            starts.append(start)
        return starts[1:]


class ZArray(OnText):
    helpers = "z_array"

    def ojlib(self, text):
        return z_array(text)

    def acl(self, text):
        return atcoder.string.z_algorithm(text)


class Palindromes(OnText):
    helpers = "palindrome_lengths"

    def ojlib(self, text):
        return max(palindrome_lengths(text))

    def pyrival(self, text):
        return max(map(len, LPSubstr(text)))


class Rotations(OnText):
    helpers = "least_rotation"

    def ojlib(self, text):
        return least_rotation(text)

    def pyrival(self, text):
        return min_rotation.least_rotation(text)

    def from_pyrival(self, rotated, text):
        return (text + text).index(rotated)


class Words(OnShorterText):
    helpers = "Trie"

    def make(self, rng, shape):
        (text,) = super().make(rng, shape)
        return ([text[start:stop] for start, stop in spans(rng, 40_000, 10**5, 20)],)

    def ojlib(self, words):
        trie = Trie(words[::2])
        return [word in trie for word in words]

    def pyrival(self, words):
        trie = RivalTrie(*words[::2])
        return [word in trie for word in words]


class Suffixes(OnShorterText):
    helpers = "suffix_array"

    def ojlib(self, text):
        return suffix_array(text)

    def for_pyrival(self, text):
        return (list(map(ord, text)),)

    def pyrival(self, codes):
        return SAIS(codes)

    def acl(self, text):
        return atcoder.string.suffix_array(text)


class CommonPrefixes(OnShorterText):
    helpers = "lcp_array"

    def make(self, rng, shape):
        (text,) = super().make(rng, shape)
        return text, suffix_array(text)

    def ojlib(self, text, suffixes):
        return lcp_array(text, suffixes)

    def pyrival(self, text, suffixes):
        return KASAI(text, suffixes)

    def acl(self, text, suffixes):
        return atcoder.string.lcp_array(text, suffixes)


class Hashes(OnShorterText):
    helpers = "RollingHash"
    shapes = ("200k letters, 100k long slices", "Fibonacci word, short slices")

    def make(self, rng, shape):
        (text,) = super().make(rng, shape)
        return text.encode(), spans(rng, 100_000, len(text), [len(text), 10][shape])

    def ojlib(self, text, queries):
        query = RollingHash(text).query
        return [query(start, stop) for start, stop in queries]

    def pyrival(self, text, queries):
        query = Hashing(text).hashed
        return [query(start, stop) for start, stop in queries]

    def answer(self, hashes, *_):
        first = {}
        return [first.setdefault(value, i) for i, value in enumerate(hashes)]
