"""Shrinking a failing input by changing the generator's choices, never its text."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from ojpack.judge.helper_modules import BrokenHelper
from ojpack.judge.scripts.scripted_random import SIZE_SITE
from ojpack.judge.stress.trials import Choice, Draft, Script, Trial, Trials

# Of a call site's choices, only the first few are tried as the length of something.
_LENGTHS_PER_SITE = 8
_FRESH_TRIES = 60


class _OutOfTime(BaseException):
    """Not an Exception, which hypothesis would take for a finding."""


def _complexity(draft: Draft) -> tuple[int, int, bytes, int]:
    return len(draft.text.split()), len(draft.text), draft.text, draft.size


class Shrinker:
    """Keeps the simplest input that gets the first failure's verdict."""

    def __init__(
        self, trials: Trials, failure: Trial, on_better: Callable[[Draft], None]
    ) -> None:
        self._trials, self._on_better = trials, on_better
        self._verdict = failure.result.verdict
        self._known = {failure.draft.text: True}
        self._deadline = 0.0
        # Each is simpler than the one before.
        self.steps = [failure.draft]

    @property
    def best(self) -> Draft:
        return self.steps[-1]

    def shrink(self, seconds: float) -> bool:
        """Returns whether it got to the end in time."""
        from ojpack.judge.stress.simplifying import simplify  # slow to import

        self._deadline = time.monotonic() + seconds
        with suppress(_OutOfTime):
            before = None
            while before != self.best.text:
                before = self.best.text
                self._drop_items()
                self._try_smaller_sizes()
                simplify(self.best.choices, self._fails)
            return True
        return False

    def _draft(self, script: Script, seed: int | None = None) -> Draft | None:
        if time.monotonic() > self._deadline:
            raise _OutOfTime
        with suppress(BrokenHelper):  # such choices may be ones that it never meets
            return self._trials.generate(
                self.best.seed if seed is None else seed, script
            )
        return None

    def _fails(self, script: Script, seed: int | None = None) -> bool:
        draft = self._draft(script, seed)
        if draft is None:
            return False
        if draft.text not in self._known:
            if _complexity(draft)[:2] > _complexity(self.best)[:2]:
                return False
            self._known[draft.text] = False
            with suppress(BrokenHelper):
                verdict = self._trials.attempt(draft).result.verdict
                self._known[draft.text] = verdict == self._verdict
        if self._known[draft.text] and _complexity(draft) < _complexity(self.best):
            self.steps.append(draft)
            self._on_better(draft)
        return self._known[draft.text]

    def _improves(self, script: Script, seed: int | None = None) -> bool:
        steps = len(self.steps)
        return self._fails(script, seed) and len(self.steps) > steps

    def _drop_items(self) -> None:
        """Lower each length, and drop the same items from every list that has it."""
        tried: Counter[int] = Counter()
        index = 0
        while index < len(self.best.choices):
            site = self.best.choices[index].site
            tried[site] += 1
            if tried[site] <= _LENGTHS_PER_SITE:
                self._shorten(index)
            index += 1

    def _shorten(self, index: int) -> None:
        choice = self.best.choices[index]
        chunk = choice.value - max(choice.low, 0)
        while chunk > 0 and index < len(self.best.choices):
            if not any(map(self._improves, self._without_items(index, chunk))):
                chunk //= 2

    def _without_items(self, index: int, chunk: int) -> Iterator[Script]:
        """Scripts that lower one choice by `chunk`, each without other items."""
        choices, script = self.best.choices, self.best.script
        length = choices[index].value
        if length - chunk < choices[index].low:
            return
        script[index] = choices[index].site, length - chunk
        if (shorter := self._draft(script)) is None:
            return
        # The call sites that were reached less often are those of the lists.
        dropped = _per_site(choices) - _per_site(shorter.choices)
        if dropped or index == 0:
            yield script
        for start in range(0, length - chunk, chunk) if dropped else ():
            seen: Counter[int] = Counter()
            kept = script[: index + 1]
            for site, value in script[index + 1 :]:
                first = start * -(-dropped[site] // chunk)
                if not first <= seen[site] < first + dropped[site]:
                    kept.append((site, value))
                seen[site] += 1
            yield kept

    def _try_smaller_sizes(self) -> None:
        """New inputs may fail where no part of a shuffle or of a tree does."""
        rng = random.Random(self.best.seed)
        for attempt in range(_FRESH_TRIES):
            size = max(1, self.best.size - 1 - attempt % 3)
            self._fails([(SIZE_SITE, size)], rng.getrandbits(64))


def _per_site(choices: tuple[Choice, ...]) -> Counter[int]:
    return Counter(choice.site for choice in choices)
