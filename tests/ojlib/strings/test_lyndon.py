from tests.ojlib.random_inputs import texts

from ojlib import least_rotation, lyndon_factors


def test_the_factors_are_lyndon_words_that_never_rise():
    for text in texts():
        factors = lyndon_factors(text)
        assert "".join(factors) == text and all(factors)
        assert factors == sorted(factors, reverse=True)
        assert all(word < word[i:] for word in factors for i in range(1, len(word)))


def test_against_every_rotation():
    for text in texts():
        rotations = [text[i:] + text[:i] for i in range(len(text))] or [""]
        assert least_rotation(text) == rotations.index(min(rotations))
