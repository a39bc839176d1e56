import random
from unittest.mock import patch

from tests.ojlib.random_inputs import LONG, common_prefix, integers, texts

from ojlib.strings.suffix_array import lcp_array, suffix_array


def check(text):
    order = sorted(range(len(text)), key=lambda start: text[start:])
    assert suffix_array(text) == order
    shared = [common_prefix(text[a:], text[b:]) for a, b in zip(order, order[1:])]
    assert lcp_array(text, order) == shared


def test_against_sorting_the_suffixes():
    for text in texts():
        check(text)


def test_wide_alphabets_and_many_rounds():
    rng = random.Random(1)
    check(integers(rng, 400, -(10**20), 10**20) * 2)
    check(bytes(rng.choices([0, 254, 255], k=500)))
    check(bytes(rng.choices([0, 253, 254], k=500)))
    check([(1, "a"), (0, "b"), (1, "a")])
    shorter, fibonacci = "a", "ab"
    while len(fibonacci) < 600:
        shorter, fibonacci = fibonacci, fibonacci + shorter
    check(fibonacci)


def test_one_letter_repeated():
    order = suffix_array("a" * LONG)
    assert order == list(range(LONG))[::-1]
    assert lcp_array("a" * LONG, order) == list(range(1, LONG))


def test_sorting_by_prefixes_with_ties_and_with_long_repeats():
    rng = random.Random(2)
    with patch("ojlib.strings.suffix_array.IS_PYPY", True):
        for text in texts():
            check(text)
        for letters in (2, 3, 26, 256):
            for length in (20, 40, 70, 200):
                a, b = (bytes(integers(rng, length, 0, letters - 1)) for _ in "ab")
                check(a + b + a[: length // 2] + bytes(5))
                check(a + b + a)
