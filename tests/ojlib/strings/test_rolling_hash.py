import subprocess
import sys

from tests.ojlib.random_inputs import bad_ranges, cases, raises, ranges

from ojlib.strings.rolling_hash import RollingHash


def test_hashes_are_equal_just_when_slices_are_also_across_texts():
    hash_of = {}
    for rng, n in cases(25, 3):
        values = tuple(rng.choices([0, 0, -1, 1, 10**18], k=n))
        hashes = RollingHash(values)
        for start, stop in ranges(n):
            value = hashes.query(start, stop)
            assert hash_of.setdefault(values[start:stop], value) == value
        for start, stop in bad_ranges(n):
            raises(IndexError, hashes.query, start, stop)
    assert len(set(hash_of.values())) == len(hash_of)


def test_the_thue_morse_text_that_breaks_hashing_modulo_a_power_of_two():
    hashes = RollingHash("".join("ab"[bin(i).count("1") % 2] for i in range(4096)))
    assert hashes.query(0, 2048) != hashes.query(2048, 4096)
    assert hashes.query(0, 1024) == hashes.query(3072, 4096)


def test_the_base_differs_between_runs():
    code = "from ojlib.strings.rolling_hash import *;print(RollingHash('a').query(0,1))"
    runs = {subprocess.check_output([sys.executable, "-c", code]) for _ in range(2)}
    assert len(runs) == 2
