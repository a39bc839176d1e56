from number_inputs import lines, random_numbers


def worst_cases():
    size = 1 << 20
    yield "longest", lines([20], random_numbers(size), random_numbers(size, seed=2))
