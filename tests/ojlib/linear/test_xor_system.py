from tests.ojlib.random_inputs import cases, integers

from ojlib.linear.xor_system import solve_xor


def test_against_trying_every_subset():
    for rng, n in cases(6):
        values, xors = integers(rng, n, 0, 15), [0]
        for value in values:
            xors += [x ^ value for x in xors]
        for target in range(-1, 18):
            found, masks = solve_xor(values, target), []
            if found:
                masks = [found[0]]
                for vector in found[1]:
                    masks += [mask ^ vector for mask in masks]
            assert sorted(masks) == [m for m, x in enumerate(xors) if x == target]
