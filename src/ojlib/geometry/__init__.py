"""Geometry on integer points, exact wherever the answer is no real number."""
