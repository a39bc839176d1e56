from tests.ojlib.random_inputs import LONG, ranges, texts

from ojlib.strings.palindromes import palindrome_lengths


def test_against_every_slice():
    for text in texts():
        expected = [0] * (2 * len(text) - 1)
        for start, stop in ranges(len(text)):
            if start < stop and text[start:stop] == text[start:stop][::-1]:
                centre = start + stop - 1
                expected[centre] = max(expected[centre], stop - start)
        assert palindrome_lengths(text) == expected == palindrome_lengths(list(text))


def test_one_letter_repeated():
    assert palindrome_lengths("a" * LONG) == [*range(1, LONG), *range(LONG, 0, -1)]
