"""Follows imports from the solution, in the order that Python would."""

import ast
import os
from collections.abc import Sequence

from ojpack.bundler.analysis.import_sites import ImportSite, import_sites
from ojpack.bundler.analysis.module import MAIN, Location, Module, Program
from ojpack.bundler.analysis.scopes import Function
from ojpack.bundler.load.disk import Disk
from ojpack.bundler.load.distributions import is_extra
from ojpack.bundler.load.finder import Finder, Unavailable
from ojpack.bundler.load.path_edits import PathEdit, take_path_edits
from ojpack.bundler.load.simplify.branches import fold_branches
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.bundler.syntax.parsing import check_compiles, decode_source
from ojpack.errors import OjpackError

MODULE_LIMIT = 5000
FILE_LIMIT = 2 << 20
PROGRAM_LIMIT = 4 << 20


def load_program(entry: str, finder: Finder, bases: Sequence[str]) -> Program:
    """`bases` are the folders that a relative `sys.path` entry may start from."""
    loader = _Loader(finder, bases)
    loader.load(Location(MAIN, entry))
    # Lazy imports come last, when every path edit is known. The list grows meanwhile.
    for module, site in loader.postponed:
        if not loader.skips(module, site):
            loader.follow(module, site)
    return Program(loader.modules, loader.unavailable)


class _Loader:
    def __init__(self, finder: Finder, bases: Sequence[str]) -> None:
        self.finder = finder
        self.disk: Disk = finder.disk
        self.bases = bases
        self.size = 0
        self.modules: dict[str, Module] = {}
        self.packages: dict[str, Location] = {}
        self.unavailable: dict[str, tuple[str, str]] = {}
        self.extras: dict[tuple[str, str], bool] = {}
        self.postponed: list[tuple[Module, ImportSite]] = []

    def load(self, location: Location) -> None:
        if len(self.modules) >= MODULE_LIMIT:
            raise OjpackError(
                f"the solution imports more than the limit of {MODULE_LIMIT:,} modules",
                "Import only the modules that it needs.",
                location.path,
            )
        source = MappedText.generated("")
        if location.path is not None:
            data = self.disk.read(location.path, FILE_LIMIT)
            source = decode_source(data, location.path)
        self.size += len(source.text)
        if self.size > PROGRAM_LIMIT:
            raise OjpackError(
                f"the sources together pass the limit of {PROGRAM_LIMIT >> 20} MiB",
                "Import a smaller library, or only the modules that are needed.",
                location.path,
            )
        module = Module(location, source)
        check_compiles(source)
        module, edits = take_path_edits(fold_branches(module), self.bases[0])
        self.modules[module.name] = module
        self.packages[module.name] = location
        for edit in edits:
            self.apply(edit, module.name)
        for site in import_sites(module):
            if site.eager:
                self.follow(module, site)
            else:
                self.postponed.append((module, site))

    def apply(self, edit: PathEdit, name: str) -> None:
        folders = [os.path.normpath(os.path.join(b, edit.folder)) for b in self.bases]
        if edit.of_package:
            own = self.packages[name].folders or ()
            joined = (*folders, *own) if edit.at_front else (*own, *folders)
            self.packages[name] = self.packages[name]._replace(folders=joined)
        elif edit.at_front:
            self.finder.first[:0] = folders
        else:
            self.finder.last += folders

    def skips(self, module: Module, site: ImportSite) -> bool:
        """A library's functions may import its extras, such as a plotting package."""
        ancestors = (node for node, _ in module.ancestors(site.node))
        if site.top in self.modules or not any(
            isinstance(n, Function) for n in ancestors
        ):
            return False
        top = module.name.partition(".")[0]
        if (top, site.top) not in self.extras:
            found = self.finder.find_top(site.top)
            self.extras[top, site.top] = isinstance(found, Location) and is_extra(
                self.disk, self.packages[top], found
            )
        if self.extras[top, site.top]:
            self.unavailable[site.top] = Unavailable(
                f"{site.top!r} is an extra of {top}, and is not inlined",
                "Import it in the solution if it is needed.",
            )
        return self.extras[top, site.top]

    def follow(self, module: Module, site: ImportSite) -> None:
        if site.target.startswith("."):
            self.unavailable[site.target] = Unavailable(
                "this relative import leaves the top-level package",
                "Import the module by its full name, as seen from solvers/.",
            )
            return
        for name in site.loads():
            if not self.reach(name):
                return
        package = self.modules[site.target]
        if site.attribute and package.is_package:
            names = (
                _listed_names(package) if site.attribute == "*" else [site.attribute]
            )
            for name in names:
                self.reach(f"{site.target}.{name}")

    def reach(self, name: str) -> bool:
        """Load a module if it is to be inlined, and tell whether it is."""
        if name in self.modules:
            return name != MAIN
        parent = name.rpartition(".")[0]
        if parent:
            found: Location | Unavailable | None
            found = self.finder.find_in(self.packages[parent], name)
        else:
            found = self.finder.find_top(name)
        if isinstance(found, Unavailable):
            self.unavailable[name] = found
        elif found is not None:
            self.unavailable.pop(name, None)
            self.load(found)
        return name in self.modules


def _listed_names(package: Module) -> list[str]:
    """The names that `__all__` may hold, since a star imports such submodules."""
    return [
        node.value
        for occurrence in package.scopes.occurrences
        if occurrence.name == "__all__"
        for node in ast.walk(occurrence.statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if node.value.isidentifier()
    ]
