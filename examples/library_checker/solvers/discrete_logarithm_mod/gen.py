from number_inputs import MOD, lines


def worst_cases():
    # 3 generates the group, so these are among its last powers.
    yield "last-powers", lines(
        [100], *([3, pow(3, -k, MOD), MOD] for k in range(1, 101))
    )
