"""Helpers for contest solvers: standard library only, CPython 3.8+ and PyPy."""
