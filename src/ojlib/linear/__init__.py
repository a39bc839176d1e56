"""Linear algebra: systems of equations, ranks, inverses and xor bases."""
