"""What each judge accepts, from `judges.toml` and the workspace's overrides."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ojpack.errors import OjpackError, suggestion
from ojpack.workspace.toml_file import TEXT, TEXTS, Rule, one_of, read_toml

Version = tuple[int, int]


class JudgeProfile(NamedTuple):
    name: str
    title: str
    # The oldest interpreter that people use there, which caps the syntax.
    python: Version | None = None
    newest_python: Version | None = None
    source_limit: int | None = None
    system: str | None = None
    # Packages that the judge has installed, so that their imports stay.
    provided: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()


_VERSION = Rule(
    'a version in quotes, such as "3.10"',
    lambda value: isinstance(value, str) and bool(re.fullmatch(r"3\.\d\d?", value)),
)

PROFILE_RULES = {
    "title": TEXT,
    "python": _VERSION,
    "newest_python": _VERSION,
    "source_limit": Rule(
        "a whole number of bytes above 0",
        lambda value: type(value) is int and value > 0,
    ),
    "system": one_of("windows", "linux"),
    "provided": TEXTS,
    "languages": TEXTS,
}


def load_profiles(
    overrides: Mapping[str, Mapping[str, Any]],
) -> dict[str, JudgeProfile]:
    tables = read_toml(Path(__file__).with_name("judges.toml")).data
    for name, table in overrides.items():
        tables[name.lower()] = {**tables.get(name.lower(), {}), **table}
    return {name: _profile(name, table) for name, table in tables.items()}


def _profile(name: str, table: Mapping[str, Any]) -> JudgeProfile:
    def version(key: str) -> Version | None:
        return (3, int(table[key][2:])) if key in table else None

    return JudgeProfile(
        name=name,
        title=table.get("title", name),
        python=version("python"),
        newest_python=version("newest_python"),
        source_limit=table.get("source_limit"),
        system=table.get("system"),
        provided=tuple(table.get("provided", ())),
        languages=tuple(table.get("languages", ())),
    )


def find_profile(profiles: Mapping[str, JudgeProfile], name: str) -> JudgeProfile:
    if name.lower() not in profiles:
        known = f"Use one of {', '.join(profiles)}, or add [tool.ojpack.judges.NAME]."
        remedy = suggestion(name.lower(), list(profiles), known)
        raise OjpackError(f"unknown judge {name!r}", remedy)
    return profiles[name.lower()]
