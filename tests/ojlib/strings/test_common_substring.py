from tests.ojlib.random_inputs import cases, ranges

from ojlib import longest_common_substring


def test_against_every_slice():
    for rng, n in cases(14):
        a, b = ("".join(rng.choices("ab\0", k=k)) for k in (n, rng.randint(0, 14)))
        i, j, length = longest_common_substring(a, b)
        assert length == max(t - s for s, t in ranges(n) if a[s:t] in b)
        assert a[i : i + length] == b[j : j + length] and i + length <= n
        assert length or i == j == 0


def test_more_symbols_than_a_byte_holds():
    assert longest_common_substring(range(300), [7, 297, 298, 0]) == (297, 1, 2)
