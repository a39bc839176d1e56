"""A folder of templates as the files that it stands for."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ojpack.workspace.files import read_bytes, write_whole
from ojpack.workspace.templating import Templates

_LITTER = {"__pycache__", ".DS_Store", "Thumbs.db"}


def skeleton_files(folders: Sequence[Path], skeleton: str) -> dict[str, Path]:
    """Each file's name and its source: the first of `folders` that has one."""
    sources: dict[str, Path] = {}
    for folder in folders:
        for path in sorted((folder / skeleton).rglob("*")):
            name = path.relative_to(folder / skeleton)
            if path.is_file() and _LITTER.isdisjoint(name.parts):
                sources.setdefault(name.as_posix().removesuffix(".j2"), path)
    return sources


def render_skeleton(
    folders: Sequence[Path], skeleton: str, variables: Mapping[str, Any]
) -> dict[str, bytes]:
    """A `.j2` file is rendered, and left out if that is blank. Others are copied."""
    files = {}
    for name, source in skeleton_files(folders, skeleton).items():
        if source.suffix != ".j2":
            files[name] = read_bytes(source)
            continue
        text = Templates(folders).render(f"{skeleton}/{name}.j2", variables)
        if text.strip():
            files[name] = text.encode()
    return files


def add_missing(top: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write those of `files` that don't exist, and name them."""
    missing = [name for name in files if not os.path.lexists(top / name)]
    for name in missing:
        write_whole(top / name, files[name])
    return missing
