"""Helpers for contest solvers: standard library only, CPython 3.8+ and PyPy."""

from ojlib.debug import debug

__all__ = ["debug"]
