from tests.ojlib.random_inputs import cases

from ojlib import Trie


def test_against_a_list_of_words():
    for rng, size in cases(30, 3):
        pool = ["".join(rng.choices("ab", k=rng.randint(0, 4))) for _ in range(12)]
        words = pool[: size % 4]
        trie = Trie(words)
        for word in rng.choices(pool, k=size):
            if rng.random() < 0.6:
                words.append(word)
                assert trie.add(word) == trie.find(word)
                if word:
                    parent = trie.find(word[:-1])
                    assert trie.parents[trie.child(parent, word[-1])] == parent
            else:
                assert trie.discard(word) == (word in words)
                if word in words:
                    words.remove(word)
            asked = rng.choice([*pool, "abc"])
            assert (len(trie), asked in trie) == (len(words), asked in words)
            assert trie.count(asked) == words.count(asked)
            assert trie.count_prefix(asked) == sum(w.startswith(asked) for w in words)
            assert trie.prefix_lengths("x" + asked, 1) == sorted(
                {len(w) for w in words if asked.startswith(w)}
            )
