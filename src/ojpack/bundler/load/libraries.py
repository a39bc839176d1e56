"""Which inlined modules come from installed libraries."""

from ojpack.bundler.analysis.module import Library, Module, Program
from ojpack.bundler.load.disk import Disk
from ojpack.bundler.load.distributions import library_of


def find_libraries(program: Program, disk: Disk) -> dict[str, Library]:
    """By top-level module. `ojlib` needs no notice."""
    members: dict[str, list[Module]] = {}
    for name, module in program.modules.items():
        if not module.is_solution:
            members.setdefault(name.partition(".")[0], []).append(module)
    members.pop("ojlib", None)
    found = {
        top: library_of(disk, program.modules[top].location, modules)
        for top, modules in members.items()
    }
    return {top: library for top, library in found.items() if library}
