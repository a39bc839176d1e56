from number_inputs import lines, random_matrix


def worst_cases():
    yield "dense", lines([500], *random_matrix(500, 500))
