from number_inputs import lines, random_numbers


def worst_cases():
    n = 1 << 19
    yield "longest", lines([n, n], random_numbers(n), random_numbers(n, seed=2))
