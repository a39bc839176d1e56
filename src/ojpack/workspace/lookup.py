"""From a name, however shortened, to the folders of the problems that it means."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ojpack.errors import OjpackError
from ojpack.workspace.problem import MARKER
from ojpack.workspace.toml_file import read_toml
from ojpack.workspace.workspace import Workspace

_WORD = re.compile(r"[^\W_]+")


class Found(NamedTuple):
    folders: list[Path]
    # Which problem or group was taken, where the name left that open.
    note: str | None = None


def problem_folders(top: Path) -> list[Path]:
    """The problems' folders at or below `top`, in order."""
    found = []
    for folder, children, files in os.walk(top):
        if MARKER in files:
            found.append(Path(folder))
            children.clear()
        children[:] = sorted(name for name in children if not name.startswith("."))
    return found


def natural_order(name: str) -> list[str]:
    """A key that puts "a2" before "a10"."""
    return [p.zfill(20) if p.isdigit() else p for p in re.split(r"([0-9]+)", name)]


class Lookup:
    def __init__(self, workspace: Workspace) -> None:
        self._solvers = workspace.solvers
        self.names = [
            folder.relative_to(self._solvers).as_posix()
            for folder in problem_folders(self._solvers)
        ]

    def find(self, name: str, here: Path) -> Found | None:
        """The strictest reading of `name` that finds anything decides."""
        if folders := self._at_or_below(name):
            return Found(folders)
        if len(endings := [n for n in self.names if n.endswith(f"/{name}")]) == 1:
            return Found(self._at_or_below(endings[0]))
        matches = endings or self._shortened(name) or self._by_address(name)
        if not matches:
            return None
        taken, why = self._nearest(matches, here)
        return Found(self._at_or_below(taken), f"{name!r} means {taken}{why}")

    def _at_or_below(self, name: str) -> list[Path]:
        below = (known for known in self.names if f"{known}/".startswith(f"{name}/"))
        return [self._solvers / known for known in below]

    def _shortened(self, name: str) -> list[str]:
        """The problems, or else groups, whose names end so, but for case and dashes.

        Only a name with a number may start inside a folder's name: "1925a" is
        "codeforces_1925/a", but "b" is not "a_plus_b".
        """
        wanted = "".join(_WORD.findall(name.lower()))
        split: Callable[[str], list[str]] = (
            _WORD.findall if re.search(r"\d", name) else lambda known: known.split("/")
        )

        def ends_so(known: str) -> bool:
            words = ["".join(_WORD.findall(part)) for part in split(known.lower())]
            return any("".join(words[i:]) == wanted for i in range(len(words)))

        groups = {group for known in self.names for group in _groups_of(known)}
        return [*filter(ends_so, self.names)] or sorted(filter(ends_so, groups))

    def _by_address(self, name: str) -> list[str]:
        """The problems whose `url` is `name`, or has it as its key on the judge."""
        from ojpack.workspace.addresses import identify

        if not re.search(r"\d|://", name):
            return []
        wanted = identify(name)
        matches = []
        for known, url in self._urls():
            address = identify(url)
            if url.strip("/") == name or (
                address
                and address.key.lower() == (wanted.key if wanted else name).lower()
                and (wanted is None or wanted.judge == address.judge)
            ):
                matches.append(known)
        return matches

    def _urls(self) -> Iterator[tuple[str, str]]:
        for known in self.names:
            with suppress(OjpackError):  # It is reported when that problem is chosen.
                url = read_toml(self._solvers / known / MARKER).data.get("url")
                if isinstance(url, str):
                    yield known, url

    def _nearest(self, matches: Collection[str], here: Path) -> tuple[str, str]:
        """One of `matches`, and the reason, if there was a choice."""
        around = {here, *here.parents}
        shared = {
            name: sum(self._solvers / group in around for group in _groups_of(name))
            for name in matches
        }
        closest = [name for name in matches if shared[name] == max(shared.values())]
        taken = max(closest, key=lambda n: (self._arrival(n), natural_order(n)))
        others = [name for name in matches if name != taken]
        if not others:
            return taken, ""
        where = "the group where you stand" if len(closest) == 1 else "the newest group"
        rival = others[0] if len(others) == 1 else f"{len(others)} others"
        return taken, f", in {where}, and not {rival}"

    def _arrival(self, name: str) -> int:
        """When its group was made: its oldest problem.toml, which no edit moves up."""
        is_problem = name in self.names
        group = name.rpartition("/")[0] if is_problem else name
        folders = self._at_or_below(group or name)
        return min(os.lstat(folder / MARKER).st_mtime_ns for folder in folders)


def _groups_of(name: str) -> list[str]:
    """For "cf/1925/a", "cf" and "cf/1925"."""
    return [name[: slash.start()] for slash in re.finditer("/", name)]
