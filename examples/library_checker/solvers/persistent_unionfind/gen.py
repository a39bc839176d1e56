from random import Random

from graph_inputs import numbers, text


def generate(rng, count):
    n, versions, queries = count // 4 + 1, [-1], []
    for index, kind in enumerate(numbers(rng, count, 2)):
        # A recent version has many unions behind it.
        version = rng.choice(versions[-2:])
        queries.append((kind, version, rng.randrange(n), rng.randrange(n)))
        if kind == 0:
            versions.append(index)
    return text([(n, count)], queries)


def worst_cases():
    yield "deep", generate(Random(1), 200_000)
