from number_inputs import lines, random_numbers


def worst_cases():
    # Numbers past 2**63 don't fit a machine word, and low degrees take the most steps.
    count = 500_000
    numbers = [2**64 - x for x in random_numbers(count, 1, 10**15)]
    for name, stop in ("low-degrees", 4), ("all-degrees", 65):
        yield name, lines(
            [count], *zip(numbers, random_numbers(count, 2, stop, seed=2))
        )
