import io
import random
from array import array

import pytest

from ojlib.io import readers


@pytest.fixture
def given(monkeypatch):
    def give(text):
        stream = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="\n")
        monkeypatch.setattr("sys.stdin", stream)

    return give


def test_the_readers_mix_with_each_other_and_with_input(given):
    given("3\r\nname\n a b \r\n1 -2  3\n\nx\ny z")
    assert readers.read_int() == 3
    assert input() == "name"
    assert readers.read_line() == " a b "
    assert readers.read_ints() == [1, -2, 3]
    assert readers.read_ints() == []
    assert readers.read_all_tokens() == ["x", "y", "z"]
    assert readers.read_line() == ""


@pytest.mark.parametrize("count", [0, 1, 2, 20_000])
@pytest.mark.parametrize("ending", ["", "\n", " " * 40_000], ids=len)
def test_numbers_survive_being_cut_between_pieces(given, count, ending):
    rng = random.Random(count)
    values = [rng.randint(-(10 ** rng.randint(0, 18)), 10**9) for _ in range(count)]
    text = "".join(rng.choice([" ", "\r\n", "\t "]) + str(v) for v in values) + ending
    given(text)
    assert readers.read_all_ints() == values
    given(text)
    assert readers.read_int_array() == array("q", values)


def test_the_rest_starts_with_what_an_earlier_line_read_ahead(given):
    values = [(-7) ** (i % 40) for i in range(5000)]
    given("name\n" + " ".join(map(str, values)))
    assert input() == "name"
    assert readers.read_all_ints() == values


def test_words_are_read_as_int_reads_them(given):
    given("+5 1_000\u00a0-0 007")
    assert readers.read_all_ints() == [5, 1000, 0, 7]


@pytest.mark.parametrize("word", ["-", "1.5", "1-2", "--1", "x"])
def test_a_word_that_is_no_integer_is_an_error(given, word):
    given(f"1 {word}")
    with pytest.raises(ValueError):
        readers.read_all_ints()


def test_a_number_too_large_for_the_array_is_an_error(given):
    given(str(2**31))
    with pytest.raises(OverflowError):
        readers.read_int_array("i")
