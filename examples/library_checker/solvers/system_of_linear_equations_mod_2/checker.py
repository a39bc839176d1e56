import random

from ojlib import XorBasis


def times(rows, vector):
    return "".join(str(bin(row & vector).count("1") % 2) for row in rows)


def check(given, output, answer):
    _, width, *rows, target = given.split()
    claim, *vectors = output.split() or [""]
    dimension = claim if answer is None else answer.split()[0]
    if claim != dimension:
        return f"the first line should be {dimension}"
    if str(len(vectors) - 1) != claim:
        return "the number of vectors doesn't fit the first line"
    if not vectors:
        return None
    if any(len(vector) != int(width) or vector.strip("01") for vector in vectors):
        return f"a vector isn't {width} bits"
    rows = [int(row, 2) for row in rows]
    solution, *kernel = [int(vector, 2) for vector in vectors]
    if times(rows, solution) != target:
        return "the solution doesn't fit"
    # Each random mix shows a vector outside the kernel with a chance of one half.
    rng = random.Random(1)
    for _ in range(30):
        mix = 0
        for vector in kernel:
            mix ^= vector * rng.getrandbits(1)
        if "1" in times(rows, mix):
            return "a vector is outside the kernel"
    return None if len(XorBasis(kernel)) == len(kernel) else "the vectors are dependent"
