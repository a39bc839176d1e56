from number_inputs import lines, random_numbers


def worst_cases():
    yield "longest", lines([500_000, 10**18], random_numbers(500_000, 1))
