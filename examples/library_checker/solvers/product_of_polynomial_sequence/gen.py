from number_inputs import MOD, lines, random_matrix


def worst_cases():
    for name, degree in ("linear", 1), ("degree-5", 5):
        rows = random_matrix(500_000 // degree, degree)
        yield name, lines([len(rows)], *([degree, *row, MOD - 1] for row in rows))
