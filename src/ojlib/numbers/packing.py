"""Many numbers as the digits of one, so that big-integer arithmetic does the loop."""

from __future__ import annotations

from collections.abc import Iterable

__all__: list[str] = []


def pack(values: Iterable[int], width: int) -> int:
    """Numbers >= 0 in `width` bytes each, the first one lowest."""
    digits = [value.to_bytes(width, "little") for value in values]
    return int.from_bytes(b"".join(digits), "little")


def unpack(packed: int, width: int, count: int) -> list[int]:
    digits = packed.to_bytes(width * count, "little")
    read = int.from_bytes
    return [read(digits[i : i + width], "little") for i in range(0, len(digits), width)]
