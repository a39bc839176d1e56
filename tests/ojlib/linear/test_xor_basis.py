from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.linear.xor_basis import XorBasis


def span(values):
    xors = {0}
    for value in values:
        xors |= {x ^ value for x in xors}
    return xors


def test_against_the_set_of_all_xors():
    for rng, n in cases(7):
        basis, values = XorBasis(), integers(rng, n, 0, 31)
        for i, value in enumerate(values):
            assert basis.add(value) == (value not in span(values[:i]))
        xors = span(values)
        assert span(basis) == xors and 2 ** len(basis) == len(xors)
        assert [basis.kth_smallest(k) for k in range(len(xors))] == sorted(xors)
        assert basis.max_xor() == max(xors)
        assert [x for x in range(-9, 64) if x in basis] == sorted(xors)
        for x in range(64):
            assert basis.max_xor(x) == max(x ^ y for y in xors)
            assert basis.min_xor(x) == min(x ^ y for y in xors)
        raises(IndexError, basis.kth_smallest, len(xors))
        raises(IndexError, basis.kth_smallest, -1)


def test_sums_intersections_and_copies_leave_the_bases_alone():
    for rng, n in cases(6):
        a, b = integers(rng, n, 0, 31), integers(rng, rng.randint(0, 6), 0, 127)
        x, y = XorBasis(a), XorBasis(iter(b))
        assert span(x | y) == span(a + b)
        assert span(x & y) == span(y & x) == span(a) & span(b)
        assert x.copy().add(1 << 200)
        assert (span(x), span(y)) == (span(a), span(b))


def test_a_negative_value_is_refused():
    raises(ValueError, XorBasis, [-1])


def test_it_prints_as_its_vectors():
    assert repr(XorBasis([1, 4, 5])) == "XorBasis([4, 1])"
