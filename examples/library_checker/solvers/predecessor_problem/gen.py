from random import Random

from graph_inputs import numbers, text


def generate(rng, count, shape="dense"):
    n = 10 * count
    if shape == "dense":
        bits, kinds = f"{rng.getrandbits(n):0{n}b}", numbers(rng, count, 5)
    else:
        bits, kinds = "1" + "0" * (n - 2) + "1", numbers(rng, count, 5, 1)
    return text([(n, count), [bits]], zip(kinds, numbers(rng, count, n)))


def worst_cases():
    for shape in "dense", "sparse":
        yield shape, generate(Random(1), 1_000_000, shape)
