import sys

import pytest

from ojlib import debug


@pytest.fixture
def said(capsys):
    """What was printed since the last call, without the places."""

    def read():
        out, err = capsys.readouterr()
        assert not out
        return [line.partition(": ")[2] for line in err.splitlines()]

    return read


def test_the_place_the_expressions_and_the_values(capsys):
    a, word = 1, "é"
    line = sys._getframe().f_lineno + 1
    assert debug(word, a + 1) is None
    assert capsys.readouterr().err == f"test_debug.py:{line}: word = 'é', a + 1 = 2\n"


def test_a_site_from_the_bundler_is_trusted(capsys):
    debug([1], _site=("solution.py", 12, ("row",)))
    debug(_site=("solution.py", 13, ()))
    assert capsys.readouterr().err == "solution.py:12: row = [1]\nsolution.py:13:\n"


def test_literals_are_labels(said):
    n = 5
    debug("after", 3, f"n={n}", "a" + str(n) + "b", "x".upper())
    assert said() == [
        """after, 3, n=5, "a" + str(n) + "b" = 'a5b', "x".upper() = 'X'"""
    ]


def test_starred_arguments(said):
    n, row = 5, [1, 2]
    debug(n, *row, n)
    debug(*row, n, *[])
    assert said() == ["n = 5, *row = [1, 2], n = 5", "*row, n, *[] = [1, 2, 5]"]


def test_a_call_of_several_lines_in_a_loop_under_another_name(said):
    show = debug
    for n in range(2):
        show(
            max(
                n,
                0,
            )
        )
    assert said() == ["max( n, 0, ) = 0", "max( n, 0, ) = 1"]


def test_two_calls_on_a_line_are_never_confused(said):
    a, b = 1, 2
    debug(a), debug(b)
    assert said() in (["a = 1", "b = 2"], ["1", "2"])


def test_without_a_source_it_prints_the_values(said):
    exec("debug(1 + 1)")
    assert said() == ["2"]


def test_a_call_through_map_has_no_expressions(said):
    row = [7]
    list(map(debug, row))
    assert said() == ["7"]
