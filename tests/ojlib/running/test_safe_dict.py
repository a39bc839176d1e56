from collections import Counter

from tests.ojlib.random_inputs import MIXED_KEYS, cases, crafted_keys, raises

from ojlib.running.safe_dict import SafeCounter, SafeDict


def test_against_a_dict():
    for rng, size in cases(40):
        safe, plain = SafeDict(), {}
        for step in range(size):
            key = rng.choice(MIXED_KEYS)
            method = rng.choice(["__setitem__", "setdefault", "pop", "get"])
            assert getattr(safe, method)(key, step) == getattr(plain, method)(key, step)
            assert (key in safe, len(safe)) == (key in plain, len(plain))
        assert list(safe.items()) == list(plain.items())
        assert safe == plain == SafeDict(plain) and safe != {**plain, "more": 1}
        while plain:
            assert safe.popitem() == plain.popitem()


def test_a_missing_key_is_named_as_it_was_given():
    safe = SafeDict({5: 1})
    del safe[5]
    for method in (safe.__getitem__, safe.__delitem__, safe.pop):
        with raises(KeyError) as caught:
            method(5)
        assert caught.exception.args == (5,)


def test_against_a_counter():
    for rng, size in cases(30):
        keys = rng.choices(MIXED_KEYS, k=size)
        safe, plain = SafeCounter(keys), Counter(keys)
        for counts in (safe, plain):
            counts.update({1: 5, 7: -2})
            counts["new"] += 2
        assert safe["absent"] == 0 and "absent" not in safe
        assert safe.most_common() == plain.most_common()
        assert safe.most_common(2) == plain.most_common(2)


def test_crafted_keys_are_all_kept():
    for keys in crafted_keys(2000):
        assert list(SafeCounter(keys + keys).items()) == [(key, 2) for key in keys]
