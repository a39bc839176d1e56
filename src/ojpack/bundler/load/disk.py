"""The bundler's only view of the disk. It remembers what it saw, for the cache."""

import os
from hashlib import blake2b
from pathlib import Path

from ojpack.errors import OjpackError
from ojpack.workspace.files import read_bytes


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


class Disk:
    def __init__(self) -> None:
        self.digests: dict[str, str] = {}
        # For each folder, the stems that were looked for and the entries found.
        self.lookups: dict[str, dict[str, list[str]]] = {}
        self._listings: dict[str, dict[str, list[str]]] = {}

    def read(self, path: str, limit: int | None = None) -> bytes:
        data = read_bytes(Path(path), limit)
        self.digests[path] = digest(data)
        return data

    def entries(self, folder: str, stem: str) -> list[str]:
        """The names in `folder` that are `stem` up to their first dot.

        A folder's name ends in `/`. A stem like `*.pth` selects by suffix instead.
        Listing keeps the match case-sensitive on Windows, as `import` is.
        """
        if folder not in self._listings:
            self._listings[folder] = _listing(folder)
        found = self._listings[folder].get(stem, [])
        self.lookups.setdefault(folder, {})[stem] = found
        return found

    def has_file(self, folder: str, name: str) -> bool:
        return name in self.entries(folder, name.partition(".")[0])

    def still_shows(
        self, digests: dict[str, str], lookups: dict[str, dict[str, list[str]]]
    ) -> bool:
        """Whether everything that an earlier `Disk` saw is unchanged."""
        for folder, stems in lookups.items():
            if any(self.entries(folder, stem) != seen for stem, seen in stems.items()):
                return False
        try:
            return all(digest(self.read(p)) == seen for p, seen in digests.items())
        except OjpackError:
            return False


def _listing(folder: str) -> dict[str, list[str]]:
    listing: dict[str, list[str]] = {}
    try:
        with os.scandir(folder) as entries:
            names = sorted(e.name + "/" * e.is_dir() for e in entries)
    except (OSError, ValueError):
        return listing
    for name in names:
        bare = name.rstrip("/")
        listing.setdefault(bare.partition(".")[0], []).append(name)
        listing.setdefault("*" + os.path.splitext(bare)[1], []).append(name)
    return listing
