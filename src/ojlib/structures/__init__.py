"""Data structures. Indices start at 0 and ranges are half-open."""
