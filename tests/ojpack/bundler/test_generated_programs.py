"""Random programs print the same as sources, flat, embedded, compact and optimised.

For a longer run, set OJPACK_PROGRAMS to a number of programs, and OJPACK_SEED to get
other ones. `pytest -s` then shows how many took each form.
"""

import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings, strategies
from tests.ojpack.bundler.in_memory import behaviour
from tests.ojpack.bundler.program_generator import MODULES, generate_program

from ojpack.bundler import pipeline
from ojpack.bundler.link.bind.parts import NotFlat
from ojpack.bundler.link.linker import link
from ojpack.bundler.load.disk import Disk
from ojpack.bundler.options import BundleOptions
from ojpack.workspace.problem import load_file
from ojpack.workspace.templating import Templates
from ojpack.workspace.workspace import template_folders

PROGRAMS = int(os.environ.get("OJPACK_PROGRAMS", 400))
TEMPLATES = Templates(template_folders(None))


def quick_bundles(problem):
    """Every variant from one linking. Without black, which checks its own work."""
    job = pipeline._Job(problem, BundleOptions(), Disk())
    job.templates = TEMPLATES

    def build(linked, **options):
        job.options = BundleOptions(**options)
        return job.build(linked, []).text

    with mock.patch.object(pipeline, "formatted", lambda code, tree: code):
        bundles = {"embedded": build(None)}
        try:
            linked = link(job.sources.for_flat_form())
        except NotFlat:
            return bundles
        bundles["flat"] = build(linked)
        bundles["optimised"] = build(linked, optimize=True)
        bundles["compact"] = build(linked, compact=True)
        if bundles["compact"] != bundles["flat"]:
            bundles["both"] = build(linked, compact=True, optimize=True)
    return bundles


def check_program(files, with_black=False):
    """Gives the form that the bundler chooses."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        problem = load_file(Path(folder, "main.py"))
        bundles = quick_bundles(problem)
        if with_black:
            bundles["formatted"] = pipeline.bundle(problem).text
    expected = behaviour(files, MODULES)
    listing = "".join(f"# file: {name}\n{text}" for name, text in files.items())
    for text, variant in {text: v for v, text in reversed(bundles.items())}.items():
        found = behaviour({"main.py": text}, MODULES)
        assert found == expected, f"{variant} differs:\n{listing}\n# bundle\n{text}"
    return "flat" if "flat" in bundles else "embedded"


def stops_recursion():
    """CPython 3.13.0 skips the limit for a call that uses a default argument."""

    def descend(depth, step=1):
        return depth and descend(depth - step)

    try:
        descend(50 * sys.getrecursionlimit())
    except RecursionError:
        return True
    return False


@pytest.mark.skipif(
    not stops_recursion(), reason="an endless recursion would take all memory here"
)
def test_every_form_behaves_as_the_sources():
    forms = Counter()

    @seed(int(os.environ.get("OJPACK_SEED", 0)))
    @settings(
        max_examples=PROGRAMS,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(strategies.binary(min_size=8, max_size=8))
    def check(program_seed):
        files = generate_program(random.Random(program_seed))
        forms[check_program(files, with_black=sum(program_seed) % 32 == 0)] += 1

    check()
    print(dict(forms))
    assert forms["flat"] >= 2 / 3 * forms.total()
