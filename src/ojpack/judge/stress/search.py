"""Trying generated inputs, at growing sizes, until one fails."""

import random
import time
from collections.abc import Callable
from typing import NamedTuple

from ojpack.errors import OjpackError
from ojpack.judge.helper_modules import BrokenHelper
from ojpack.judge.scripts.scripted_random import SIZE_SITE
from ojpack.judge.stress.trials import Draft, SlowBrute, Trial, Trials

# The sizes reach the largest after this many runs, or half of those asked for.
_GROWING_RUNS = 50
# A brute force that takes this much longer than on its easiest input has met its size.
_SLOW_BRUTE_SECONDS = 0.25
_CONFIRMING_RUNS = 3


class Budget(NamedTuple):
    runs: float
    seconds: float
    size: int


class Search(NamedTuple):
    runs: int
    different_inputs: int
    largest_size: int
    # Confirmed in a real run.
    failure: Trial | None
    # Whether the brute force was too slow for the sizes that were asked for.
    held_back: bool
    # Tries that failed in a fork and passed in a real run.
    unconfirmed: int


def search(
    trials: Trials, seed: int, budget: Budget, on_run: Callable[[int, int], None]
) -> Search:
    rng = random.Random(seed)
    deadline = time.monotonic() + budget.seconds
    growing = max(1.0, min(_GROWING_RUNS, budget.runs / 2))
    seen: set[int] = set()  # small sizes give the same inputs again and again
    runs = largest = unconfirmed = 0
    ceiling, quickest, failure = budget.size, float("inf"), None
    while (
        not failure and runs < budget.runs and (not runs or time.monotonic() < deadline)
    ):
        # Afterwards all sizes are mixed, the small more often: they hit more corners.
        size = round(ceiling ** (runs / growing if runs <= growing else rng.random()))
        on_run(runs + 1, size)
        draft = _generate(trials, rng.getrandbits(64), size)
        try:
            trial = None if hash(draft.text) in seen else trials.attempt(draft)
        except SlowBrute:
            if size == 1 or not runs:
                raise
            ceiling = size * 2 // 3
            continue
        runs, largest = runs + 1, max(largest, size)
        if trial is None:
            continue
        seen.add(hash(draft.text))
        quickest = min(quickest, trial.brute_seconds)
        if trial.brute_seconds > 2 * quickest + _SLOW_BRUTE_SECONDS:
            ceiling = max(1, size - 1)
        if trial.result.verdict != "AC":
            failure = confirm(trials, trial.draft)
            unconfirmed += failure is None
    return Search(runs, len(seen), largest, failure, ceiling < budget.size, unconfirmed)


def confirm(trials: Trials, draft: Draft) -> Trial | None:
    """The failure in a real run. One that depends on hashing may take a few."""
    repeats = (trials.attempt(draft, for_real=True) for _ in range(_CONFIRMING_RUNS))
    return next((trial for trial in repeats if trial.result.verdict != "AC"), None)


def _generate(trials: Trials, seed: int, size: int) -> Draft:
    try:
        return trials.generate(seed, [(SIZE_SITE, size)])
    except BrokenHelper as error:
        cause = f"{error.cause} (with size={size})"
        raise OjpackError(cause, error.remedy, error.path, error.line) from error
