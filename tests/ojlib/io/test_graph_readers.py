import io
from unittest.mock import patch

from tests.ojlib.random_graphs import as_lists, random_tree, weigh
from tests.ojlib.random_inputs import cases, raises, random_edges

from ojlib import read_edges, read_graph, read_parents, read_tree


def given(text):
    return patch("sys.stdin", io.StringIO(text))


def lines(edges, first):
    rows = [(u + first, v + first, *cost) for u, v, *cost in edges]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def test_each_reader_takes_its_own_lines_from_either_first_vertex():
    for rng, n in cases(6):
        first, weighted, directed = rng.choices([0, 1], k=3)
        edges, tree = random_edges(rng, n), random_tree(rng, n)
        if weighted:
            edges, tree = weigh(rng, edges, -9), weigh(rng, tree)
        form = {"weighted": weighted, "first": first}
        with given(2 * lines(edges, first) + lines(tree, first) + "next\n"):
            graph = read_graph(n, len(edges), directed=directed, **form)
            assert list(graph) == as_lists(n, edges, directed)
            assert read_edges(len(edges), **form) == edges
            assert list(read_tree(n, **form)) == as_lists(n, tree)
            assert input() == "next"


def test_parents():
    with given("1 1 3\n0\nnext\n"):
        assert list(read_parents(4)) == [[1, 2], [0], [0, 3], [2]]
        assert list(read_parents(2, first=0)) == [[1], [0]]
        assert input() == "next"


def test_a_lone_vertex_has_an_empty_line_of_parents_or_none():
    with given("\nnext\n"):
        assert list(read_parents(1)) == [[]]
        assert input() == "next"
    with given(""):
        assert list(read_parents(1)) == [[]]


def test_the_wrong_first_vertex_is_named():
    for text, read in [
        ("0 1\n", lambda: read_tree(2)),
        ("1 2\n", lambda: read_tree(2, first=0)),
        ("1 0\n", lambda: read_edges(1)),
        ("0\n", lambda: read_parents(2)),
    ]:
        with given(text), raises(ValueError) as caught:
            read()
        assert "`first`" in str(caught.exception)
