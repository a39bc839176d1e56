from number_inputs import lines, random_matrix


def worst_cases():
    yield "square", lines([500, 500], *random_matrix(500, 500))
    yield "one-column", lines([250_000, 1], *random_matrix(250_000, 1))
