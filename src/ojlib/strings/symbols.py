"""The form of a text that is quickest to index."""

from __future__ import annotations

from collections.abc import Sequence

from ojlib.running.interpreter import IS_PYPY


def quick_symbols(text: Sequence[object]) -> Sequence[object]:
    """PyPy keeps strings as UTF-8, and indexes bytes faster."""
    if IS_PYPY and isinstance(text, str) and text.isascii():
        return text.encode()
    return text
