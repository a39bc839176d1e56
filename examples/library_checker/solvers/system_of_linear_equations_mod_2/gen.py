from number_inputs import random_bit_rows


def worst_cases():
    for name, n in ("square", 4096), ("wide", 2048):
        rows = random_bit_rows(n, 4096)
        # The first column as the target makes sure of a solution.
        yield name, f"{n} 4096\n{rows}{rows[::4097]}\n"
