from tests.ojlib.random_inputs import cases, integers, raises

from ojlib.structures.sliding_window import window_maxima, window_minima


def test_every_width():
    for rng, size in cases(15):
        values = integers(rng, size, -3, 3)
        for width in range(1, size + 3):
            windows = [values[i : i + width] for i in range(size - width + 1)]
            assert window_minima(values, width) == list(map(min, windows))
            assert window_maxima(values, width) == list(map(max, windows))


def test_an_empty_window_is_refused():
    with raises(ValueError):
        window_minima([1], 0)
