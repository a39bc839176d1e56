"""Finds, reads and simplifies every module that a solution may import."""
