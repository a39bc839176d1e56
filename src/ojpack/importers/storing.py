"""Writing a statement into a workspace, around whatever the user has there."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ojpack.importers.addresses import identify
from ojpack.importers.naming import problem_name
from ojpack.importers.settings import settings_of
from ojpack.importers.statement import Sample, Statement, tidy_sample
from ojpack.workspace.files import decode_text, read_bytes, write_whole
from ojpack.workspace.problem import MARKER
from ojpack.workspace.scaffold.names import problem_folder, slug
from ojpack.workspace.scaffold.problems import make_problem, with_settings
from ojpack.workspace.settings import SETTING_RULES, Settings
from ojpack.workspace.toml_file import TomlFile, read_toml
from ojpack.workspace.workspace import Workspace

_ANSWERS = (".out", ".ans")


class Stored(NamedTuple):
    statement: Statement
    name: str
    folder: Path
    existed: bool
    # The settings now in force, and the keys that problem.toml itself has.
    settings: Settings
    own_keys: frozenset[str]
    # The statement's settings that the user's overrule.
    overruled: dict[str, Any]
    new_tests: list[str]
    notes: list[str]


def store(
    workspace: Workspace, statement: Statement, name: str | None, source_name: str
) -> Stored:
    """`name` is the user's choice; for a contest, it names the group."""
    settings, notes = settings_of(statement)
    chosen = problem_name(statement, name, source_name)
    folder = problem_folder(workspace, chosen)
    if name is None:
        for number in count(2):
            if not _holds_another(folder, statement, settings):
                break
            folder = problem_folder(workspace, f"{chosen}_{number}")
    existed = os.path.isfile(folder / MARKER)
    if existed:
        _add_settings(_read_marker(folder), settings)
    else:
        make_problem(workspace, folder, settings)
    own = _read_marker(folder).data
    return Stored(
        statement=statement,
        name=folder.relative_to(workspace.solvers).as_posix(),
        folder=folder,
        existed=existed,
        settings=workspace.defaults._replace(**own),
        own_keys=frozenset(own),
        overruled={k: v for k, v in settings.items() if k != "url" and own.get(k) != v},
        new_tests=_add_tests(folder / "tests", statement.samples),
        notes=[*statement.notes, *notes],
    )


def _holds_another(
    folder: Path, statement: Statement, settings: dict[str, Any]
) -> bool:
    """Whether a different problem happens to have the name."""
    if not os.path.isfile(folder / MARKER):
        return False
    own = _read_marker(folder).data
    theirs, ours = identify(own.get("url")), identify(statement.url)
    if theirs and ours:
        return (theirs.judge, theirs.key.lower()) != (ours.judge, ours.key.lower())
    if ours or statement.address:
        return False
    if "url" in own and own["url"] == settings.get("url") and statement.contest is None:
        return False
    inputs = _stored_inputs(folder / "tests")
    all_new = not any(tidy_sample(s.input) in inputs for s in statement.samples)
    if statement.title is None:
        # Only its file's name led here. A zip of tests is meant to add to a problem.
        return all_new and bool(inputs) and any(not s.name for s in statement.samples)
    # The user may have edited any one of these, but hardly two.
    changed = [
        own.get(key, settings[key]) != settings[key]
        for key in ("url", "title")
        if key in settings
    ]
    return sum(changed) + all_new >= 2


def _read_marker(folder: Path) -> TomlFile:
    file = read_toml(folder / MARKER)
    file.check(file.data, SETTING_RULES)
    return file


def _add_settings(file: TomlFile, settings: dict[str, Any]) -> None:
    missing = {key: value for key, value in settings.items() if key not in file.data}
    if "title" in settings and file.data.get("title") == settings["title"]:
        # It was imported before, so the user removed these. This one is only a hint.
        missing = {k: v for k, v in missing.items() if k == "multiple_answers"}
    if missing:
        write_whole(file.path, with_settings(file.text, missing))


def _stored_inputs(tests: Path) -> dict[str, str]:
    """Each stored input, less its padding, and its test's name."""
    inputs = {}
    for path in sorted(tests.glob("*.in"), reverse=True):
        if path.is_file():
            data = read_bytes(path)
            try:
                text = decode_text(data)
            except UnicodeDecodeError:
                text = data.decode(errors="surrogateescape")
            inputs[tidy_sample(text)] = path.stem
    return inputs


def _add_tests(tests: Path, samples: Sequence[Sample]) -> list[str]:
    """Store the samples whose inputs are new, under names that are free."""
    inputs = _stored_inputs(tests)
    taken = {path.name.lower() for path in tests.glob("*")}
    added = []
    for position, sample in enumerate(samples, 1):
        stored = inputs.get(tidy_sample(sample.input))
        name = stored or next(
            name
            for name in _names(sample, position)
            if taken.isdisjoint(name + suffix for suffix in (".in", *_ANSWERS))
        )
        answered = any(name.lower() + suffix in taken for suffix in _ANSWERS)
        # The answer goes first, since an input alone counts as a test.
        files = {".out": None if answered else sample.output}
        files[".in"] = None if stored else sample.input
        for suffix, text in files.items():
            if text is not None:
                data = text.encode(errors="surrogateescape")
                write_whole(tests / f"{name}{suffix}", data)
                taken.add(name.lower() + suffix)
        added += [] if stored else [name]
    return added


def _names(sample: Sample, position: int) -> Iterator[str]:
    if sample.name is None:
        yield from (f"sample-{number}" for number in count(position))
    else:
        name = slug(sample.name, "-.") or "test"
        yield name
        yield from (f"{name}-{number}" for number in count(2))
