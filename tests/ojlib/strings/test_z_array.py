from tests.ojlib.random_inputs import LONG, common_prefix, texts

from ojlib.strings.z_array import z_array


def test_against_comparing_slices():
    for text in texts():
        expected = [common_prefix(text, text[i:]) for i in range(len(text))]
        assert z_array(text) == expected == z_array(list(text))


def test_one_letter_repeated():
    assert z_array(b"a" * LONG) == list(range(LONG, 0, -1))
