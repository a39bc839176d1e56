"""Texts that are hard for string algorithms, for the generators."""

import random
from string import ascii_lowercase


def random_text(length, letters=ascii_lowercase, seed=1):
    return "".join(random.Random(seed).choices(letters, k=length))


def fibonacci_word(length):
    """It has the most repeats without a period, so induced sorting recurses deepest."""
    shorter, word = "a", "ab"
    while len(word) < length:
        shorter, word = word, word + shorter
    return word[:length]
