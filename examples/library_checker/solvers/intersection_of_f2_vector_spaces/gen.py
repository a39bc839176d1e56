from number_inputs import lines, random_numbers

from ojlib import XorBasis


def worst_cases():
    bases = []
    for seed in range(200):
        basis, vectors = XorBasis(), random_numbers(60, 1, 1 << 30, seed)
        independent = [vector for vector in vectors if basis.add(vector)]
        bases.append([len(independent), *independent])
    yield "full-spaces", "100000\n" + lines(*bases) * 1000
