from number_inputs import lines, random_numbers


def worst_cases():
    n = 1 << 19
    a, b = (random_numbers(n, stop=10**9 + 7, seed=seed) for seed in (1, 2))
    yield "longest", lines([n, n], a, b)
