"""Recursion of any depth, on a list in place of the interpreter's stack."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any, TypeVar

__all__ = ["run_recursive", "cache_recursive"]

T = TypeVar("T")


def run_recursive(call: Generator[Any, Any, T]) -> T:
    """The result of a function that writes each recursive call as `(yield f(x))`.

    The function gives its result with `return`. Raising the recursion limit instead
    crashes CPython 3.8 and PyPy at a depth of 200,000. Exceptions pass up through the
    callers as usual. O(1) a call.

    Also known as: bootstrap, deep recursion, trampoline.

    >>> def total(n):
    ...     return n + (yield total(n - 1)) if n else 0
    >>> run_recursive(total(100_000))
    5000050000
    """
    callers: list[Generator[Any, Any, Any]] = []
    result: Any = None
    error: Exception | None = _misuse(call)
    if error:
        raise error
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
            # An error is thrown into the caller, so the traceback shows its line.
            error = _misuse(callee)
            if error is None:
                callers.append(call)
                call = callee
                result = None


def _misuse(call: Any) -> TypeError | None:
    try:
        if call.gi_frame is not None:
            return None
    except AttributeError:
        if isinstance(call, Generator):
            return None
        return TypeError(
            f"run_recursive got a value of type {type(call).__name__}, not a call: "
            "write `return result`, and `(yield f(x))` only for a recursive call"
        )
    return TypeError(
        "run_recursive got a call that has finished, as `@lru_cache` and `@cache` "
        "give: write `@cache_recursive` (from ojlib import cache_recursive)"
    )


def cache_recursive(
    function: Callable[..., Generator[Any, Any, T]],
) -> Callable[..., Generator[Any, Any, T]]:
    """A decorator that keeps the results of a function for `run_recursive`.

    Pass the arguments by position. Expected O(1) a call.

    Also known as: memoization, lru_cache for deep recursion.

    >>> @cache_recursive
    ... def ways(n):
    ...     return (yield ways(n - 1)) + (yield ways(n - 2)) if n > 1 else 1
    >>> run_recursive(ways(80))
    37889062373143906
    """
    results: dict[tuple[Any, ...], T] = {}

    def cached(*arguments: Any) -> Generator[Any, Any, T]:
        if arguments not in results:
            results[arguments] = yield function(*arguments)
        return results[arguments]

    return cached
