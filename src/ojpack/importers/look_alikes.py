"""Typographic characters that a page's samples have, where tests have ASCII."""

import unicodedata
from collections.abc import Sequence

from ojpack.importers.statement import Sample

_ASCII = {
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("\u2002\u2003\u3000", " "),
    **dict.fromkeys("\xad\u200b\u200c\u200e\u2060", ""),
    "…": "...",
    "∗": "*",
    # Full-width letters, digits and signs.
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},
}
_MOST_WARNINGS = 3


def look_alike_warnings(samples: Sequence[Sample]) -> list[str]:
    """A warning for each. They stay in the samples, since one may be meant."""
    if any(sample.name for sample in samples):  # files of tests are the real thing
        return []
    characters = {c for s in samples for c in s.input + (s.output or "")}
    return list(map(_warning, sorted(characters & _ASCII.keys())[:_MOST_WARNINGS]))


def _warning(character: str) -> str:
    plain = repr(_ASCII[character]) if _ASCII[character] else "nothing"
    name = f"U+{ord(character):04X} {unicodedata.name(character)}"
    return (
        f"a sample has {character!r} ({name}), where the judge's tests probably have "
        f"{plain}. If so, edit it in tests/."
    )
