from number_inputs import MOD, lines, random_numbers


def worst_cases():
    n = 1 << 17
    yield "longest", lines([n], range(MOD - 7000 * n, MOD, 7000), random_numbers(n))
