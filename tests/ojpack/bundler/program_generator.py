"""Writes random programs of several modules whose names collide on purpose.

Each statement runs as soon as it is written, so the next one can use what really is
in the namespaces, and one that fails is left out. A module is written when it is
first imported, which makes cycles and lazy imports come out right by themselves.
"""

import __future__

import builtins
import contextlib
import importlib
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from types import ModuleType

from tests.ojpack.bundler.in_memory import Importer, behaviour, isolated, module_name

PATHS = ["aa.py", "bb.py", "pk/__init__.py", "pk/aa.py", "pk/cc.py", "pk/sub/dd.py"]
PATHS.append("pk/sub/__init__.py")
MODULES = [module_name(path) for path in PATHS]
# Each kind of name, and the share of programs that draw on it.
_NAMES = {
    ("x", "y", "f", "g", "T", "_p", "aa_x", "bb_f", "floor", "math"): 1,
    ("abs", "round", "int", "sum", "len", "input", "max"): 0.5,
    ("aa", "bb", "cc", "pk", "sub", "dd"): 0.1,
}
_ALIASES = {module: module.replace(".", "") + "_" for module in MODULES}
_USABLE = {*sum(_NAMES, ()), *_ALIASES.values()}
_SLY_METHODS = "peek do_a area keys write make push insert run".split()
_SLOT = re.compile(r"<(\w+)((?: \$?\w+)*)>")


def _read_templates():
    """{group: [(weight, template)]}. The file's head explains its notation."""
    path = Path(__file__).with_name("fixtures") / "statement_templates.txt"
    pieces = re.split(r"(?m)^## (\w+) (\d+)\n", path.read_text("utf-8"))[1:]
    groups = {}
    for group, weight, text in zip(pieces[::3], pieces[1::3], pieces[2::3]):
        texts = text.strip().split("\n\n")
        groups.setdefault(group, []).extend((int(weight), t) for t in texts)
    return {group: tuple(zip(*pairs)) for group, pairs in groups.items()}


_TEMPLATES = _read_templates()


def generate_program(rng):
    """{path: source}, to be started at main.py. It ends with no exception."""
    while True:
        files = _draft(rng)
        # A statement that was left out may have run in part, and misled later ones.
        if behaviour(files, MODULES)[1] is None:
            return files


def _draft(rng):
    writer = _Writer(rng)
    with isolated(Importer(PATHS, writer.write_module), MODULES):
        writer.write_module("main.py", ModuleType("__main__"))
        writer.room = 0
        while unwritten := sorted(writer.mentioned - {*writer.started}):
            importlib.import_module(unwritten[0])
    return writer.files


def _kind_of(value):
    if type(value) in (int, list, dict):
        return type(value).__name__
    if isinstance(value, ModuleType):
        return "module" if value.__name__ in MODULES else value.__name__
    if isinstance(value, type):
        return "class"
    if hasattr(value, "step"):
        return "object"
    if isinstance(value, Iterator):
        return "iterator"
    if callable(value):
        code = getattr(value, "__code__", None)
        return "decorator" if code and code.co_varnames[:1] == ("fn",) else "function"
    return type(value).__name__


class _Writer:
    def __init__(self, rng):
        self.rng = rng
        self.files = {}
        self.started = []
        self.mentioned = set()
        kinds = [names for names, share in _NAMES.items() if rng.random() < share]
        self.names = rng.sample(sum(kinds, ()), rng.randint(5, 9))
        self.modules = rng.sample(MODULES, rng.randint(2, 4))
        # How many more statements the helpers may have, beyond one each.
        self.room = rng.randint(5, 16)
        # Most helpers only define things, or there would be nothing to shake or move.
        self.noise = rng.choice([0, 0, 0.1, 0.3])
        self.laziness = rng.choice([0, 0, 0, 0.3, 0.6])
        # Whether helpers have classes with methods that the solution may leave unused.
        self.has_methods = rng.random() < 0.4
        # The modules that are imported late, so that their side effects can't be flat.
        self.late = set()

    def write_module(self, path, module):
        rng, is_main = self.rng, path == "main.py"
        self.started.append(module.__name__)
        postponed = rng.random() < 0.15
        flags = __future__.annotations.compiler_flag * postponed
        lines = ["from __future__ import annotations"] * postponed
        size = max(1, min(self.room, rng.randint(2, 8)))
        self.room -= size * (not is_main)
        groups = ["import"] * rng.randint(is_main, 1 + 2 * is_main)
        for _ in range(size):
            is_noisy = rng.random() < (0.4 if is_main else self.noise)
            groups += rng.choices(["effect", "import", "define"], [9 * is_noisy, 1, 5])
        if self.has_methods and is_main:
            groups += ["class_import", *["sly"] * rng.randint(1, 3)]
        elif self.has_methods:
            groups.insert(rng.randint(0, len(groups)), "rich_class")
        is_quiet = module.__name__ in self.late and rng.random() < 0.85
        for group in [*groups, *["effect", *["show"] * 4] * is_main]:
            if is_quiet and group != "import":
                group = "quiet"
            elif group == "import" and rng.random() < self.laziness:
                group = "lazy"
            for _ in range(6):
                with contextlib.suppress(Exception):
                    is_late = is_quiet or group == "lazy"
                    text = _Statement(self, module, is_late).expand(group, ())
                    exec(compile(text, path, "exec", flags, True), vars(module))
                    lines.append(text)
                    break
        self.files[path] = "\n".join(lines) + "\n"


class _Statement:
    """Fills the slots of one statement. Raises LookupError where nothing fits."""

    def __init__(self, writer, module, is_late):
        self.writer = writer
        self.rng = writer.rng
        self.module = module
        self.operands = 0
        others = [name for name in writer.modules if name != module.__name__]
        self.target = self.rng.choice(others or writer.modules)
        if is_late:
            writer.late.update(m for m in MODULES if self.target.startswith(m))

    def expand(self, group, local):
        weights, texts = _TEMPLATES[group]
        [text] = self.rng.choices(texts, weights)
        for letter, name in zip("abcd", self.names() if "$" in text else ()):
            text = text.replace(f"${letter}", name)
        same = {}

        def fill(slot):
            kind = slot[1].rstrip("12")
            if kind == slot[1] or slot[1] not in same:
                same[slot[1]] = self.fill(kind, (*local, *slot[2].split()))
            return same[slot[1]]

        return _SLOT.sub(fill, text)

    def names(self):
        """Four of the pool. Few hide a module, as that would be embedded at once."""
        own = vars(self.module)
        names = self.rng.sample(self.writer.names, len(self.writer.names))
        if self.rng.random() < 0.9:
            names.sort(key=lambda name: isinstance(own.get(name), ModuleType))
        return names

    def fill(self, kind, local):
        if kind == "e":
            self.operands += 1
            kind = "e" if self.operands < 4 else "atom"
        if kind in _TEMPLATES:
            for _ in range(3):
                with contextlib.suppress(LookupError):
                    return self.expand(kind, local)
            return self.expand(kind, local)
        if hasattr(self, f"slot_{kind}"):
            return getattr(self, f"slot_{kind}")(local)
        return self.rng.choice(
            [path for path in self.visible[kind] if path.split(".")[0] not in local]
        )

    @cached_property
    def visible(self):
        """Each name and `module.name` in reach, by the kind of its value."""
        found, pending = defaultdict(list), [("", self.module)]
        for prefix, module in pending:  # which grows meanwhile
            for name, value in vars(module).items():
                if name in _USABLE:
                    kind = _kind_of(value)
                    found[kind].append(prefix + name)
                    for method in _SLY_METHODS if kind == "class" else ():
                        if hasattr(value, method):
                            found[f"with_{method}"].append(prefix + name)
                    if not prefix:
                        found[f"own_{kind}"].append(name)
                    if kind != "module":
                        found["any"].append(prefix + name)
                    elif prefix.count(".") < 3:
                        pending.append((f"{prefix}{name}.", value))
        return found

    def slot_number(self, local):
        return str(self.rng.randint(1, 60))

    def slot_local(self, local):
        return self.rng.choice(local)

    def slot_builtin(self, local):
        names = [n for n in ("abs", "round", "int") if n not in local]
        own = vars(self.module)
        return self.rng.choice(
            [n for n in names if callable(own.get(n, getattr(builtins, n)))]
        )

    def slot_target(self, local):
        """The module that this statement imports."""
        self.writer.mentioned.add(self.target)
        return self.target

    def slot_alias(self, local):
        return self.names()[0] if self.rng.random() < 0.1 else _ALIASES[self.target]

    def slot_source(self, local):
        """The same as it stands after `from`, often relative."""
        target, package = self.slot_target(local), self.module.__package__
        if not package or not target.startswith("pk") or self.rng.random() < 0.3:
            return target
        if f"{target}.".startswith(f"{package}."):
            return target.removeprefix(package) or "."
        return "." + (target.removeprefix("pk") or ".")

    def slot_parent(self, local):
        """The start of a statement that takes the target from its package."""
        package, name = self.slot_target(local).rsplit(".", 1)
        is_own = package == self.module.__package__
        return f"from {'.' if is_own else package} import {name}"

    def slot_member(self, local, kind=None):
        members = vars(importlib.import_module(self.slot_target(local))).items()
        return self.rng.choice(
            [n for n, v in members if n in _USABLE and kind in (None, _kind_of(v))]
        )

    def slot_int_member(self, local):
        return self.slot_member(local, "int")

    def slot_list_member(self, local):
        return self.slot_member(local, "list")

    def slot_function_member(self, local):
        return self.slot_member(local, "function")

    def slot_class_member(self, local):
        return self.slot_member(local, "class")

    def slot_own(self, local):
        return self.rng.choice([n for n in vars(self.module) if n in _USABLE])

    def slot_loaded(self, local):
        """A module that has started to run, as a cycle needs."""
        self.target = self.rng.choice([m for m in MODULES if m in sys.modules])
        return self.target
