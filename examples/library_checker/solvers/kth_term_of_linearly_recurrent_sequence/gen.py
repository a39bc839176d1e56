from number_inputs import lines, random_numbers


def worst_cases():
    d = 100_000
    yield "largest", lines([d, 10**18], random_numbers(d), random_numbers(d, seed=2))
