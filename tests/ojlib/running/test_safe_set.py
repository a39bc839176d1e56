from tests.ojlib.random_inputs import MIXED_KEYS, cases, raises

from ojlib.running.safe_set import SafeSet


def test_against_a_set():
    for rng, size in cases(30):
        keys, others = rng.choices(MIXED_KEYS, k=size), rng.sample(MIXED_KEYS, 5)
        safe, plain = SafeSet(keys), set(keys)
        for key in rng.choices(MIXED_KEYS, k=size):
            method = rng.choice(["add", "discard"])
            getattr(safe, method)(key)
            getattr(plain, method)(key)
        assert [key in safe for key in MIXED_KEYS] == [k in plain for k in MIXED_KEYS]
        assert set(safe & SafeSet(others)) == plain & set(others)
        assert set(safe | SafeSet(others)) == plain | set(others)
        assert {safe.pop() for _ in range(len(safe))} == plain
        with raises(KeyError):
            safe.pop()
