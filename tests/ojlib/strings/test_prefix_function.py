from tests.ojlib.random_inputs import texts

from ojlib.strings.prefix_function import find_all, prefix_function


def test_against_comparing_slices():
    for text in texts():
        expected = [
            max(k for k in range(stop) if text[:stop].endswith(text[:k]))
            for stop in range(1, len(text) + 1)
        ]
        assert prefix_function(text) == expected == prefix_function(list(text))


def test_find_all():
    for text in texts():
        for pattern in (
            "",
            "a",
            "aa",
            "aba",
            "abaab",
            "\u0416",
            text,
            text[2:7],
            text + "a",
        ):
            starts = [i for i in range(len(text) + 1) if text.startswith(pattern, i)]
            assert find_all(text, pattern) == starts
