from number_inputs import lines, random_numbers


def worst_cases():
    yield "no-pattern", lines([10_000], random_numbers(10_000))
