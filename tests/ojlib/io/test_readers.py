import io
import random
from array import array

import pytest

from ojlib.io import readers


@pytest.fixture
def given(monkeypatch):
    return lambda text: monkeypatch.setattr("sys.stdin", io.StringIO(text))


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


def test_a_number_too_large_for_the_array_is_an_error(given):
    given(str(2**31))
    with pytest.raises(OverflowError):
        readers.read_int_array("i")
