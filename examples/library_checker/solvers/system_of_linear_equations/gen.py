from number_inputs import lines, random_matrix, random_numbers


def worst_cases():
    for name, n in ("square", 500), ("wide", 300):
        yield name, lines([n, 500], *random_matrix(n, 500), random_numbers(n, seed=2))
