"""Algorithms on trees, which are undirected graphs. Vertices are 0 to n - 1."""
