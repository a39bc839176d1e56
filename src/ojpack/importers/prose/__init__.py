"""What a statement's sentences say about judging, in English, Russian or Japanese.

A wrong match turns a wrong answer into AC, while a miss only costs a hint. So each
pattern asks for a sign that the sentence is about the output, and not the story.
"""

from ojpack.importers.prose.interaction import is_interactive
from ojpack.importers.prose.letter_case import ignores_case
from ojpack.importers.prose.several_answers import allows_several_answers
from ojpack.importers.prose.tolerance import find_tolerance

__all__ = ["allows_several_answers", "find_tolerance", "ignores_case", "is_interactive"]
