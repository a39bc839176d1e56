from number_inputs import lines, random_numbers


def worst_cases():
    n, m = 500_000, 230_000
    yield "long-quotient", lines(
        [n, m], random_numbers(n, 1), random_numbers(m, 1, seed=2)
    )
