from random import Random

from graph_inputs import affine_maps, mixed, numbers, text, tree_edges


def generate(rng, n, shape="binary"):
    changes = numbers(rng, n, n), *affine_maps(rng, n)
    questions = numbers(rng, n, n), numbers(rng, n, n), numbers(rng, n, 998244353)
    queries, edges = mixed(rng, changes, questions), tree_edges(rng, n, shape)
    return text([(n, n)], zip(*affine_maps(rng, n)), edges, queries)


def worst_cases():
    for shape in "binary", "path":
        yield shape, generate(Random(1), 200_000, shape)
