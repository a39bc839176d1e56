"""Lets a submission import the packages that its judge provides, and no others."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder


class ProvidedPackages:
    def __init__(self, names: list[str], folders: list[str]) -> None:
        self.names = names
        self.folders = folders

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> ModuleSpec | None:
        if path is None and (name in self.names or self.asked_by_a_package()):
            return PathFinder.find_spec(name, self.folders)
        return None

    def asked_by_a_package(self) -> bool:
        """A provided package may import what it depends on."""
        frame = sys._getframe(2)
        while frame.f_back and "importlib" in frame.f_code.co_filename:
            frame = frame.f_back
        return frame.f_code.co_filename.startswith(tuple(self.folders))

    def find_distributions(self, context: object) -> object:
        """Some packages look up their own version as they are imported."""
        from importlib.metadata import DistributionFinder, MetadataPathFinder

        name = getattr(context, "name", None)
        inside = DistributionFinder.Context(name=name, path=self.folders)
        return MetadataPathFinder().find_distributions(inside)


def install(names: list[str], folders: list[str]) -> None:
    sys.meta_path.append(ProvidedPackages(names, folders))
