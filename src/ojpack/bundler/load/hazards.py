"""What no form of bundle can do: missing imports, computed ones and data files."""

import ast
import os
from collections.abc import Callable, Iterator, Set

from ojpack.bundler.analysis.import_sites import ImportSite, import_sites
from ojpack.bundler.analysis.module import MAIN, Module, Program
from ojpack.bundler.analysis.reflection import computed_imports
from ojpack.bundler.load.disk import Disk
from ojpack.bundler.options import Notice

Keeps = Callable[[Module, ast.AST], bool]
_OPTIONAL, _POSSIBLE, _NEEDED = range(3)
_FILE_READERS = (
    "builtins.__file__",
    "pkgutil.get_data",
    "importlib.resources.files",
    "importlib.resources.read_text",
    "importlib.resources.read_binary",
    "importlib.resources.open_text",
    "inspect.getsource",
)


def check_imports(program: Program, keeps: Keeps, libraries: Set[str]) -> list[Notice]:
    """An import that will fail is an error, and one that may fail a warning."""
    urgencies = {MAIN: _NEEDED}
    pending = [MAIN]
    warnings: dict[str, Notice] = {}
    for name in pending:  # which grows meanwhile
        module = program.modules[name]
        for site in import_sites(module):
            if not (site.eager or keeps(module, site.node)):
                continue
            urgency = min(urgencies[name], _urgency(module, site, libraries))
            for loaded in (*site.loads(), f"{site.target}.{site.attribute}"):
                if loaded in program.modules and urgency > urgencies.get(loaded, -1):
                    urgencies[loaded] = urgency
                    pending.append(loaded)
            failed = (program.unavailable.get(n) for n in (site.target, *site.loads()))
            cause, remedy, _ = next(filter(None, failed), ("", "", False))
            if cause and urgency == _NEEDED:
                raise module.error(site.node, cause, remedy)
            if cause and urgency == _POSSIBLE:
                text = f"{cause}, so this line fails if it runs on the judge"
                notice = Notice("warning", text, *module.place(site.node))
                warnings.setdefault(cause, notice)
    return list(warnings.values())


def _urgency(module: Module, site: ImportSite, libraries: Set[str]) -> int:
    if site.guarded:
        return _OPTIONAL
    if site.eager:
        return _NEEDED
    branches = (ast.If, ast.IfExp, ast.ExceptHandler, ast.match_case)
    is_conditional = any(
        isinstance(node, branches)
        and "__main__" not in ast.dump(getattr(node, "test", node))
        for node, _ in module.ancestors(site.node)
    )
    is_library = module.top in libraries
    return _POSSIBLE if is_conditional or is_library else _NEEDED


def run_time_warnings(program: Program, keeps: Keeps, disk: Disk) -> list[Notice]:
    return [
        Notice("warning", f"{module.quote(node)} {text}", *module.place(node))
        for module in program.modules.values()
        for node, text in _run_time_needs(module, disk)
        if keeps(module, node)
    ]


def _run_time_needs(module: Module, disk: Disk) -> Iterator[tuple[ast.AST, str]]:
    for call in computed_imports(module):
        yield call, "imports by a computed name, so the bundle may lack that module"
    no_files = "but a bundle has no files beside it; put the data in a .py file"
    for node in module.nodes(ast.Name, ast.Attribute):
        name = module.qualified(node) or ""
        if name in _FILE_READERS or getattr(node, "attr", "") == "__file__":
            yield node, f"looks for source or data files, {no_files}"
        elif name.startswith("sys.path.") and name.endswith(
            ("insert", "append", "extend")
        ):
            yield node, "adds a folder that the bundler can't work out; use --path"
    for opening in module.nodes(ast.Call) if not module.is_solution else ():
        match opening:
            case ast.Call(ast.Name("open"), [ast.Constant(str(path)), *_]):
                home = os.path.dirname(module.location.path or "")
                folder, file = os.path.split(path)
                places = (
                    os.path.join(base, folder)
                    for base in (home, module.location.root or home)
                )
                if file and any(disk.has_file(place, file) for place in places):
                    yield opening, f"reads a file beside the helper, {no_files}"
