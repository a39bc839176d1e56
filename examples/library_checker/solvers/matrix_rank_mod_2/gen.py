from number_inputs import random_bit_rows


def worst_cases():
    yield "square", "4096 4096\n" + random_bit_rows(4096, 4096)
    yield "one-row", f"1 {1 << 24}\n" + random_bit_rows(1, 1 << 24)
    yield "column-of-zeros", f"{1 << 24} 1\n" + "0\n" * (1 << 24)
