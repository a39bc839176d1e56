from number_inputs import lines, random_numbers


def worst_cases():
    yield "longest", lines([500_000], [0, *random_numbers(499_999)])
