from number_inputs import lines, random_matrix


def worst_cases():
    yield "all-bits-set", lines([200, 2**59 - 1], *random_matrix(200, 200))
