from number_inputs import MOD, lines, random_numbers


def worst_cases():
    count = 10**6
    tops = random_numbers(count, 5 * 10**6, 10**7)
    bottoms = random_numbers(count, 0, 5 * 10**6, seed=2)
    yield "scattered", lines([count, MOD], *zip(tops, bottoms))
