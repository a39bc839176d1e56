from tests.ojlib.random_inputs import ranges, texts

from ojlib import PalindromicTree


def test_against_every_slice():
    for text in (text for text in texts() if len(text) < 25):
        slices = [(text[start:stop], stop) for start, stop in ranges(len(text))]
        found = [(word, stop) for word, stop in slices if word == word[::-1]]
        every = [word for word, _ in found]
        words = list(dict.fromkeys(every))

        def longest(text, words=words):
            return words.index(max(filter(text.endswith, words), key=len))

        tree = PalindromicTree(text)
        assert tree.lengths == [len(word) for word in words]
        assert tree.stops == [found[every.index(word)][1] for word in words]
        assert tree.counts() == [every.count(word) for word in words]
        assert tree.links == [-1] + [longest(word[1:]) for word in words[1:]]
        assert tree.parents == [words.index(w[1:-1]) if w[1:] else -1 for w in words]
        assert tree.suffixes == [longest(text[: i + 1]) for i in range(len(text))]
