"""Searching, ranking, sums and subsequences."""
