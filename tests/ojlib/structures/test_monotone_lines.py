import random

import pytest

from ojlib.structures.monotone_lines import MonotoneLines


@pytest.mark.parametrize("spread", [2, 30, 10**30])
@pytest.mark.parametrize("order", [sorted, lambda xs: sorted(xs)[::-1], list])
def test_against_a_loop(spread, order):
    rng = random.Random(spread)
    for size in [*range(1, 30)] * 5:
        slopes, queries = (
            [rng.randint(-spread, spread) for _ in range(size)] for _ in range(2)
        )
        hull, lines = MonotoneLines(), []
        for slope, x in zip(sorted(slopes, reverse=True), order(queries)):
            lines.append((slope, rng.randint(-(spread**2), spread**2)))
            hull.add(*lines[-1])
            if rng.random() < 0.7:
                assert hull.minimum(x) == min(m * x + c for m, c in lines)


def test_no_lines_is_an_error():
    with pytest.raises(ValueError, match="no lines"):
        MonotoneLines().minimum(0)


def test_a_rising_slope_is_an_error_and_changes_nothing():
    hull = MonotoneLines()
    hull.add(1, 0)
    with pytest.raises(ValueError, match="never rise"):
        hull.add(2, -100)
    assert hull.minimum(3) == 3
