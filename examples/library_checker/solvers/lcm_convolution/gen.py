from number_inputs import lines, random_numbers


def worst_cases():
    n = 10**6
    yield "longest", lines([n], random_numbers(n), random_numbers(n, seed=2))
