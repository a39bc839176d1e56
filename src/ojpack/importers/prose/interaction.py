"""Whether a statement says that the problem is interactive."""

from ojpack.importers.prose.sentences import says, sentences

_INTERACTIVE = (
    r"this (?:is an interactive (?:problem|task)|(?:problem|task) is interactive)",
    r"это интерактивная задача|(?:эта|данная) задача (?:является )?интерактивн",
    r"インタラクティブ ?な ?問題",
)


def is_interactive(prose: str) -> bool:
    return any(says(sentence, *_INTERACTIVE) for sentence in sentences(prose))
