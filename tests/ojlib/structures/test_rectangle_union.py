from itertools import product

from tests.ojlib.random_inputs import cases, integers, raises

from ojlib import rectangle_union_area


def test_against_counting_cells():
    for rng, n in cases(10):
        rectangles, cells = [], set()
        for _ in range(n):
            xs, ys = sorted(integers(rng, 2)), sorted(integers(rng, 2))
            rectangles.append((xs[0], ys[0], xs[1], ys[1]))
            cells.update(product(range(*xs), range(*ys)))
        assert rectangle_union_area(iter(rectangles)) == len(cells)


def test_a_backward_rectangle_is_refused():
    raises(ValueError, rectangle_union_area, [(1, 0, 0, 1)])
