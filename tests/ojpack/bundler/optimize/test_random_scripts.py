"""Set OJPACK_SCRIPTS to try more programs than the quick run's."""

import contextlib
import io
import os
import warnings
from collections import Counter
from unittest import mock

from hypothesis import assume, given, seed, settings
from hypothesis import strategies as st
from tests.optimizing import optimized
from tests.script_generator import ScriptGenerator

from ojpack.bundler.optimize.passes import PASSES

COUNT = int(os.environ.get("OJPACK_SCRIPTS", 300))


def behaviour(text):
    output, variables = io.StringIO(), {"__name__": "__main__"}
    given = io.StringIO("3\n 4 \r\n" * 6 + "5")
    with contextlib.redirect_stdout(output), mock.patch("sys.stdin", given):
        try:
            exec(text, variables)
            ending = None
        except Exception as error:
            ending = NameError if isinstance(error, NameError) else type(error)
        printed = output.getvalue()
        variables.clear()
    return printed, ending, given.read()


def test_optimised_scripts_behave_as_their_sources():
    applied = Counter()

    @seed(7)
    @settings(max_examples=COUNT, deadline=None, database=None)
    @given(st.randoms(use_true_random=True))
    def check(rng):
        text = ScriptGenerator(rng).script()
        try:
            compile(text, "script", "exec")
        except SyntaxError:
            assume(False)
        fast, notices = optimized(text)
        assert behaviour(fast.text) == behaviour(text), f"{text}\n-----\n{fast.text}"
        assert fast.text.count("# why") >= text.count("# why")
        assert len(fast.origins) == fast.text.count("\n") + 1
        applied.update(p for p, n in zip(PASSES, notices) if ": applied" in n.text)

    with warnings.catch_warnings(action="ignore"):
        check()
    assert set(applied) >= set(PASSES) - {"memo", "recursion"}
    print(applied)
