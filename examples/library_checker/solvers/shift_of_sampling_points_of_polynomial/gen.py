from number_inputs import lines, random_numbers


def worst_cases():
    n = 1 << 19
    yield "longest", lines([n, n, 123456789], random_numbers(n))
