"""What a statement's sentences say about judging, in English, Russian or Japanese."""

import re
import unicodedata

_LONGEST_PROSE = 200_000

_PRINT = r"(?<!not )(?<!n't )(?<!never )\b(?:print|output|return|выв[ео]д\w+|вывести)"
_MANY = r"(?:several|multiple|many|more than one)"
_ANY = r"(?:any|either|whichever|(?:an )?arbitrary|люб\w+|произвольн\w+)\b"
_NOT_AN_ANSWER = r"(?! (?:letter|case|register|extra|букв|регистр))"

_SEVERAL_ANSWERS = (
    rf"{_PRINT}(?: out)? {_ANY}{_NOT_AN_ANSWER}",
    rf"\bif [^.]{{0,60}}{_MANY} [^.]{{0,40}}(?:answer|solution)s?\b[^.]{{0,80}}\bany\b"
    + _NOT_AN_ANSWER,
    rf"\bif [^.]{{0,60}}{_MANY} [^.]{{0,100}}\bany (?:one )?of them",
    r"\bany\b[^.]{0,80}\b(?:will|would|is|are)(?: be)? (?:accepted|considered correct)",
    r"\bany (?:of them|one|solution|answer) (?:will do|is fine)",
    rf"{_PRINT}[^.]{{0,100}} (?:in (?:any|arbitrary) order|в {_ANY} порядке)",
    r"несколько[^.]{0,80}(?:выв\w+|подойд\w+)[^.]{0,30} люб(?!ом регистре)",
    r"(?:どれを|いずれを)出力しても",
)
_ANY_CASE = (
    rf"{_PRINT}[^.]{{0,100}} (?:в любом регистре"
    r"|in any (?:letter )?(?:case|register)\b(?! (?:where|when|that|of|in)\b))"
)
_INTERACTIVE = (
    r"this (?:is an interactive (?:problem|task)|(?:problem|task) is interactive)"
    r"|это интерактивная задача|(?:эта|данная) задача (?:является )?интерактивн"
    r"|インタラクティブな問題"
)
# A rendered formula may repeat itself, as in "10-610-6".
_TOLERANCE = (
    r"(?:(?:absolute|relative) (?:error|difference)|погрешность)[^.]{0,120}?"
    r"(?:10[ ^{]{0,4}|1e)[-−–] ?(\d{1,2}?)(?=10|\D|$)"
)


def plain_words(text: str) -> str:
    """`text` as the patterns expect it: in lower case, with single spaces."""
    composed = unicodedata.normalize("NFC", text[:_LONGEST_PROSE])
    return " ".join(composed.lower().split())


def _search(pattern: str, prose: str) -> re.Match[str] | None:
    return re.search(pattern, plain_words(prose))


def allows_several_answers(prose: str) -> bool:
    # Sentences about case and rounding also say that "any" answer is accepted.
    sentences = re.split(r"(?<=[.!?])\s", plain_words(prose))
    about_form = r"\b(?:absolute|relative|upper|lower) ?(?:error|case)\b"
    kept = " ".join(s for s in sentences if not re.search(about_form, s))
    return bool(_search("|".join(_SEVERAL_ANSWERS), kept))


def ignores_case(prose: str) -> bool:
    return bool(_search(_ANY_CASE, prose))


def is_interactive(prose: str) -> bool:
    return bool(_search(_INTERACTIVE, prose))


def find_tolerance(prose: str) -> float | None:
    found = _search(_TOLERANCE, prose)
    return float(f"1e-{found[1]}") if found else None
