from functools import lru_cache
from itertools import islice

from ojlib import XorBasis


@lru_cache(maxsize=None)
def fault(first_line, second_line, words):
    """Why `words` is no basis of what the two lines' bases share, if it isn't."""
    u, v = (XorBasis(map(int, line.split()[1:])) for line in (first_line, second_line))
    dimension = len(u) + len(v) - len(u | v)
    if len(words) != dimension:
        return f"the dimension is {dimension}"
    if not all(
        word.isdecimal() and int(word) in u and int(word) in v for word in words
    ):
        return "a vector is outside a space"
    if len(XorBasis(map(int, words))) != dimension:
        return "the vectors are dependent"
    return None


def check(given, output, _):
    lines = given.strip().splitlines()
    words = iter(output.split())
    for first_line, second_line in zip(lines[1::2], lines[2::2]):
        count = next(words, "")
        if not count.isdecimal() or int(count) > 30:
            return f"{count[:20]!r} is no dimension"
        vectors = tuple(islice(words, int(count)))
        if len(vectors) < int(count):
            return "the output ends too soon"
        if reason := fault(first_line, second_line, vectors):
            return reason
    return None if next(words, None) is None else "the output goes on too long"
