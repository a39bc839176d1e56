from tests.ojlib.random_inputs import cases

from ojlib import AhoCorasick


def test_against_trying_every_start():
    for rng, size in cases(8, 15):
        words = ["".join(rng.choices("ab", k=rng.randint(0, 5))) for _ in range(size)]
        automaton = AhoCorasick(iter(words))
        prefixes = [w[:stop] for w in ["", *words] for stop in range(len(w) + 1)]
        prefixes = list(dict.fromkeys(prefixes))

        def longest(text, prefixes=prefixes):
            return prefixes.index(max(filter(text.endswith, prefixes), key=len))

        assert automaton.nodes == [prefixes.index(word) for word in words]
        assert automaton.links == [longest(prefix[1:]) for prefix in prefixes]
        for node in rng.sample(range(len(prefixes)), len(prefixes)):
            symbol = rng.choice("abc")
            assert automaton.step(node, symbol) == longest(prefixes[node] + symbol)
        text = "".join(rng.choices("aaabbbc", k=rng.randint(0, 25)))
        found = sorted(
            (start + len(word), start, index)
            for index, word in enumerate(words)
            for start in range(len(text) + 1)
            if text.startswith(word, start)
        )
        assert list(automaton.find_all(text)) == [match[1:] for match in found]
        indices = [index for _, _, index in found]
        assert automaton.count(text) == [indices.count(i) for i in range(size)]


def test_a_table_of_all_steps_along_a_long_pattern():
    automaton = AhoCorasick(["a" * 50_000, "b"])
    assert {automaton.step(node, "b") for node in range(50_002)} == {50_001}
