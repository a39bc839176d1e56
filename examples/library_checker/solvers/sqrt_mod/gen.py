from number_inputs import MOD, lines, random_numbers


def worst_cases():
    # The steps grow with the power of two in p - 1.
    cases = [(x * x % MOD, MOD) for x in random_numbers(100_000)]
    yield "many-twos", lines([len(cases)], *cases)
