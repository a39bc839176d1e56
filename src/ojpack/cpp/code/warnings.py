"""Turns off the warnings that `-Wall` has for valid Python, such as `x ^= x`."""

import re

_SELF_ASSIGNMENT = re.compile(r"(?<![\w.])(\w+) [-^&|%]= (?:\w+::|this->)?\1;")
_SELF_COMPARISON = re.compile(
    r"(?<![\w.])(\w+) (?:[=!<>]=|[<>]) (?:\w+::|this->)?\1(?![\w.([-])"
)


def pragmas(code: str, has_endless_recursion: bool) -> list[str]:
    """A compiler that lacks a warning would warn of its pragma."""
    lines = []
    if _SELF_COMPARISON.search(code):
        lines.append(_ignored("tautological-compare"))
    if _SELF_ASSIGNMENT.search(code):
        lines += ["#ifdef __clang__", _ignored("self-assign-overloaded"), "#endif"]
    if has_endless_recursion:
        test = "#if defined(__clang__) || __GNUC__ >= 12"
        lines += [test, _ignored("infinite-recursion"), "#endif"]
    return lines


def _ignored(warning: str) -> str:
    return f'#pragma GCC diagnostic ignored "-W{warning}"'
