from ojpack.judge.comparison import Place
from ojpack.judge.excerpts import both_ends, excerpt, one_line

NUMBERS = b"".join(b"%d\n" % n for n in range(1, 100001))


def test_the_start_of_a_long_text():
    rows = excerpt(NUMBERS, 80).split("\n")
    assert rows[0] == "  1 | 1" and rows[-1] == "... 99,990 more lines"


def test_a_difference_far_down_is_marked():
    rows = excerpt(NUMBERS, 80, Place(69999, 0)).split("\n")
    assert rows[0] == "... 69,995 more lines" and ">70000 | 70000" in rows


def test_a_difference_far_along_a_line_is_in_view():
    shown = excerpt(b"a " * 5000 + b"HERE" + b" b" * 5000, 60, Place(0, 10000))
    assert "HERE" in shown and len(shown) <= 62


def test_nothing_unprintable_gets_through():
    hostile = "\x1b]0;title\x07\x9b2J\u202e\r\x00"
    for shown in (
        excerpt(hostile.encode() + b"\xff", 80),
        both_ends(hostile, 80),
        one_line(hostile + "\nmore"),
    ):
        assert shown.isprintable() and r"\x1b]0;title" in shown


def test_both_ends_of_a_long_stderr():
    rows = both_ends(NUMBERS.decode(), 80).split("\n")
    assert (rows[0], rows[10], rows[-1]) == ("1", "... 99,960 more lines", "100000")
