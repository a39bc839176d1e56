"""Searching, ranking and subsequences."""
