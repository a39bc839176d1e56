"""Time and memory limits, as English, Russian and Japanese statements spell them."""

import re

from ojpack.importers.prose.sentences import plain_words

_NUMBER = r"(?<![\d.,])(\d{1,3}(?:[ ,]\d{3}){1,3}(?![\d.,])|\d{1,12}(?:[.,]\d{1,6})?)"
_SECONDS = {r"ms|milli|мс|милли": 0.001, r"s|с|秒": 1, r"min|мин": 60}
# Judges mean binary units, however they write them.
_MEBIBYTES = {
    r"ki?b|kilo|kibi|ки?б|кило": 1 / 1024,
    r"mi?b|mega|mebi|ми?б|мега": 1,
    r"gi?b|giga|gibi|ги?б|гига": 1024,
}


def find_seconds(text: str) -> float | None:
    """The first span of time in `text`."""
    return _find(text, _SECONDS)


def find_mebibytes(text: str) -> float | None:
    """The first amount of memory in `text`."""
    return _find(text, _MEBIBYTES)


def _find(text: str, units: dict[str, float]) -> float | None:
    pattern = rf"{_NUMBER} ?({'|'.join(units)})"
    found = re.search(pattern, plain_words(text))
    if not found:
        return None
    number, unit = found[1].replace(" ", ""), found[2]
    scale = next(scale for name, scale in units.items() if re.fullmatch(name, unit))
    # "1,024 MB" has a comma for thousands, and "1,500 seconds" one for fractions.
    thousands = re.fullmatch(r"[1-9]\d*(,\d{3})+", number) and (
        units is _MEBIBYTES or scale < 1 or number.count(",") > 1
    )
    return round(float(number.replace(",", "" if thousands else ".")) * scale, 6)
