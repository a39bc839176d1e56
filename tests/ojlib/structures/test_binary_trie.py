from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.structures.binary_trie import BinaryTrie


def test_against_a_list():
    for rng, size in cases(12):
        pool = integers(rng, 12, 0, rng.choice([1, 15, 2**100]))
        plain = rng.choices(pool, k=size)
        trie = BinaryTrie(plain)
        for x in rng.choices(pool, k=100):
            assert (x in trie, len(trie)) == (x in plain, len(plain))
            if plain:
                assert trie.min_xor(x) == min(x ^ y for y in plain)
                assert trie.max_xor(x + 16) == max((x + 16) ^ y for y in plain)
            if rng.random() < 0.35:
                trie.add(x)
                plain.append(x)
            else:
                assert trie.discard(x) == (x in plain)
                if x in plain:
                    plain.remove(x)


def test_refusals():
    trie = BinaryTrie([3])
    raises(ValueError, trie.add, -1)
    assert -4 not in trie and trie.discard(3)
    raises(ValueError, trie.min_xor, 0)
    raises(ValueError, trie.max_xor, 0)
