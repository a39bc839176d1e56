"""Graph algorithms. Vertices are 0 to n - 1."""
