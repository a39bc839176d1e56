"""Having hypothesis simplify the values that the generator chose."""

import random
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress

from ojpack.judge.stress.trials import Choice, Script

# Hypothesis holds only so many choices, and spends a try or more on each.
_MOST_CHOICES = 500


def simplify(choices: Sequence[Choice], fails: Callable[[Script], bool]) -> None:
    """Call `fails` on ever simpler scripts, starting from `choices`, which fail."""
    if len(choices) > _MOST_CHOICES:
        return
    from hypothesis import HealthCheck, Phase, Verbosity, configuration, find, settings
    from hypothesis import strategies as st
    from hypothesis.database import InMemoryExampleDatabase
    from hypothesis.errors import Flaky, NoSuchExample

    database = InMemoryExampleDatabase()
    sites = [choice.site for choice in choices]

    def explore(
        ranges: list[tuple[int, int]],
        condition: Callable[[tuple[int, ...]], bool],
        *phases: Phase,
    ) -> None:
        options = settings(
            database=database,
            derandomize=False,
            phases=phases,
            deadline=None,
            verbosity=Verbosity.quiet,
            suppress_health_check=list(HealthCheck),
        )
        values = st.tuples(*(st.integers(low, high) for low, high in ranges))
        find(
            values,
            condition,
            settings=options,
            random=random.Random(0),
            database_key=b"k",
        )

    # Its caches would otherwise appear in the user's folder.
    with tempfile.TemporaryDirectory() as home, suppress(NoSuchExample, Flaky):
        configuration.set_hypothesis_home_dir(home)
        # Hypothesis shrinks only what it has found or stored, so it first finds these
        # values among no others. The spare one marks them as not yet shrunk.
        exact = [(choice.value, choice.value) for choice in choices]
        explore([*exact, (0, 1)], lambda values: True, Phase.generate)
        explore(
            [(choice.low, choice.high) for choice in choices],
            lambda values: fails(list(zip(sites, values))),
            Phase.reuse,
            Phase.shrink,
        )
