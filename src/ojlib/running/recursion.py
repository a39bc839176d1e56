"""Recursion of any depth, on a list in place of the interpreter's stack."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any, TypeVar

__all__ = ["run_recursive"]

T = TypeVar("T")


def run_recursive(call: Generator[Any, Any, T]) -> T:
    """The result of a function that writes each recursive call as `(yield f(x))`.

    Raising the recursion limit instead crashes CPython 3.8 and PyPy at a depth of
    200,000. Exceptions pass up through the callers as usual. O(1) a call.

    >>> def total(n):
    ...     return n + (yield total(n - 1)) if n else 0
    >>> run_recursive(total(100_000))
    5000050000
    """
    callers: list[Generator[Any, Any, Any]] = []
    result: Any = None
    error = None
    while True:
        try:
            if error is None:
                callee = call.send(result)
            else:
                thrown, error = error, None
                callee = call.throw(thrown)
        except StopIteration as finished:
            if not callers:
                return finished.value  # type: ignore[no-any-return]
            result = finished.value
            call = callers.pop()
        except Exception as raised:
            if not callers:
                raise
            error = raised
            call = callers.pop()
        else:
            callers.append(call)
            call = callee
            result = None
