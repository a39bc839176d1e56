"""A statement's text in the form that the patterns expect, and words they share."""

import re
import unicodedata

_LONGEST_PROSE = 200_000
# A pattern may scan a sentence once for each word, and samples have no full stops.
_LONGEST_SENTENCE = 1000

_NOT_FORBIDDEN = r"(?<!not )(?<!n't )(?<!never )(?<!not to )(?<!не )"
PRINT = (
    rf"{_NOT_FORBIDDEN}\b(?:print|output|выведи\w*|вывести|выводи\w+|выда\w+"
    r"|напечата\w+|печатать)\b"
)
MAY = (
    r"\b(?:can|may|could|allowed|permitted|free to"
    r"|можно|может|можете|могут|разреш\w+|допуска\w+)\b"
)
DOES_NOT_MATTER = (
    r"(?:(?:does|do|will) ?n[o']t matter|(?:is|are) (?:not|n't) important"
    r"|(?:is|are) (?:irrelevant|unimportant|insignificant|arbitrary)"
    r"|не ?важ(?:ен|но)|не имеет значения|значения не имеет|не играет роли"
    r"|может быть (?:любым|произвольным))"
)

_MARKUP = re.compile(
    r"\\(?:text\w*|math\w+|rm|tt|bf|displaystyle)\b|\\[!,;:()\[\]]|[$`{}\"“”«»„]"
)
_PLAIN = str.maketrans("−–—‑’ё", "----'е")
_ABBREVIATION = re.compile(r"\b(?:i\. ?e|e\. ?g|abs|rel|т\. ?[ек])\.")


def plain_words(text: str) -> str:
    """`text` in lower case, with single spaces."""
    composed = unicodedata.normalize("NFC", text[:_LONGEST_PROSE])
    return " ".join(composed.lower().split())


def sentences(prose: str) -> list[str]:
    """Each sentence as plain words, without its full stop, quotes and TeX's fonts."""
    # NFKC makes ASCII of superscripts and of Japanese full-width forms.
    text = unicodedata.normalize("NFKC", prose[:_LONGEST_PROSE]).lower()
    text = plain_words(_MARKUP.sub(" ", text.translate(_PLAIN)))
    text = _ABBREVIATION.sub(lambda found: found[0].replace(".", ""), text)
    parts = re.split(r"[.!?](?: |$)|。 ?|(?<=[ぁ-ん])\.", text)
    return [part[-_LONGEST_SENTENCE:].strip() for part in parts if part.strip()]


def says(sentence: str, *patterns: str) -> bool:
    """Whether any of the patterns is in the sentence."""
    return any(re.search(pattern, sentence) for pattern in patterns)
