"""Picks the declarations of the runtime that a program uses.

A declaration is kept when the program, or other code that is kept, mentions it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from ojpack.cpp.runtime.declarations import (
    LITERAL_OR_COMMENT,
    Declaration,
    Line,
    headers,
)
from ojpack.cpp.runtime.mentions import program_mentions, runtime_mentions

# An overload that takes one of these types is of no use until something makes the type.
_OPTIONAL_TYPES = frozenset(
    """Array ByteArray Counter DefaultDict Deque Dict Exception FrozenSet
    Int128 Iterator List Members Number OrderedDict Range Ref Sequence Tuple VarTuple
    View double""".split()
)
_ELSE = re.compile(r"(?<=  )else ")
# A literal, or a space without which two tokens would become one, or any other space.
_SPACE = re.compile(
    rf"({LITERAL_OR_COMMENT.pattern})"
    r"|((?<=\w) +(?=[\w\"'])|(?<=[\"']) +(?=\w)|(?<=\d) +(?=\.)|(?<=\+) +(?=\+)"
    r"|(?<=-) +(?=-)|(?<=&) +(?=&)|(?<=:) +(?=:)|(?<=/) +(?=\*)|(?<=[&*>]) +(?==))| +"
)
_NO_FUSING = """\
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#elif defined(__FP_FAST_FMA)
#pragma GCC optimize("fp-contract=off")
#endif"""


@dataclass(eq=False)
class _Part:
    """A declaration, or one of its lines that has a condition."""

    source: Declaration | Line
    owner: "_Part | None"
    # It is kept if its owner is, with any of `wanted_by` and all of `needs` mentioned.
    wanted_by: frozenset[str]
    needs: frozenset[str] = frozenset()
    # The struct whose members its code names with no prefix.
    struct: Declaration | None = None


def runtime_for(
    program_text: str, operations: Iterable[str] | None = None, is_tight: bool = False
) -> str:
    """The includes, pragmas and declarations that the C++ text needs, in order.

    The text doesn't show the types that `+` or `==` applies to. `operations` names
    them, as "add:str" or "compare:list". Without it, every type is provided for.
    `is_tight` drops the optional spaces, for a file that is over a judge's size limit.
    """
    given = _all_operations() if operations is None else operations
    mentioned = {*program_mentions(program_text), *given}
    with_messages = "with_messages" in mentioned
    kept = _shake(_parts(with_messages), mentioned)
    includes: set[str] = set()
    inside: list[str] = []
    outside: list[str] = []
    for header in headers(with_messages):
        before = len(inside)
        inside += (x for each in header.inside for x in _text(each, kept))
        outside += (x for each in header.outside for x in _text(each, kept))
        if len(inside) > before:
            includes.update(header.includes)
    # A fused `a * b + c` is rounded once, and Python rounds it twice.
    pragmas = [_NO_FUSING] if "double" in mentioned else []
    lines = [*pragmas, *sorted(includes), "namespace py {", *inside, "}", *outside]
    return "\n".join(map(_tight if is_tight else _indented, lines)) + "\n"


def _all_operations() -> set[str]:
    names = {name for part in _parts(True) for name in part.wanted_by}
    return {"show", *filter(re.compile(r"\w+:").match, names)}


def _shake(parts: list[_Part], mentioned: set[str]) -> set[int]:
    """The `id` of each declaration and line that is kept. Their mentions are added."""
    waiting: dict[str | _Part, list[_Part]] = defaultdict(list)
    for part in parts:
        for cause in (*part.wanted_by, *part.needs, part.owner or ""):
            waiting[cause].append(part)
    kept: set[int] = set()
    queue = [part for name in mentioned for part in waiting[name]]
    while queue:
        part = queue.pop()
        if id(part.source) in kept or not part.needs <= mentioned:
            continue
        if part.owner and id(part.owner.source) not in kept:
            continue
        if part.wanted_by and part.wanted_by.isdisjoint(mentioned):
            continue
        kept.add(id(part.source))
        queue += waiting[part]
        for name in _mentions(part) - mentioned:
            mentioned.add(name)
            queue += waiting[name]
    return kept


@cache
def _parts(with_messages: bool) -> list[_Part]:
    everything = headers(with_messages)
    found = [each for header in everything for each in header.inside + header.outside]
    return list(_parts_of(found, None))


def _parts_of(declarations: list[Declaration], owner: _Part | None) -> Iterator[_Part]:
    struct = owner.source if owner and isinstance(owner.source, Declaration) else None
    overloads = Counter(name for each in declarations for name in each.names)
    for each in declarations:
        needs: frozenset[str] = frozenset()
        if each.parameters and overloads[each.names[0]] > 1:
            needs = _OPTIONAL_TYPES.intersection(re.findall(r"\w+", each.parameters))
        wanted_by = _either_form(each.conditions) or _wanted_by(each, struct)
        part = _Part(each, owner, wanted_by, needs, struct)
        yield part
        yield from _parts_of(each.members, part)
        for line in each.lines:
            if line.conditions:
                yield _Part(line, part, _either_form(line.conditions), struct=struct)


def _either_form(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name + end for name in names for end in ("", "("))


def _wanted_by(each: Declaration, struct: Declaration | None) -> frozenset[str]:
    """Empty for what every use of a struct needs, such as its fields."""
    if each.kind == "operator":
        is_dereference = each.names == ["*"] and each.parameters == "("
        return frozenset(() if is_dereference else each.names)
    if struct is None:
        end = "(" if each.kind == "function" else ""
        return frozenset(name + end for name in each.names)
    if each.kind == "variable" or each.names[0].lstrip("~") == struct.names[0]:
        return frozenset()
    if each.kind == "type" and not each.members:
        return frozenset()
    return frozenset({f".{each.names[0]}", f"{struct.names[0]}.{each.names[0]}"})


def _mentions(part: _Part) -> set[str]:
    source = part.source
    if isinstance(source, Line):
        return runtime_mentions(source.code, part.struct)
    code = "\n".join(line.code for line in source.lines if not line.conditions)
    return runtime_mentions(code, part.struct) | set(source.uses)


def _text(each: Declaration, kept: set[int]) -> list[str]:
    if id(each) not in kept:
        return []
    lines = []
    lacks_if = False
    for line in each.lines:
        if line.conditions and id(line) not in kept:
            lacks_if |= line.text.lstrip().startswith("if ")
        else:
            lines.append(_ELSE.sub("", line.text) if lacks_if else line.text)
            lacks_if = False
    members = [text for member in each.members for text in _text(member, kept)]
    if len(lines) == 3 and not members and lines[0].endswith("{"):
        return [" ".join([lines[0], *map(str.lstrip, lines[1:])])]
    return lines[:-1] + members + lines[-1:]


def _indented(line: str) -> str:
    """With tabs, which take half the bytes."""
    code = line.lstrip()
    return "\t" * ((len(line) - len(code)) // 2) + code


def _tight(line: str) -> str:
    if line.startswith("#"):
        return line
    return _SPACE.sub(lambda found: found[1] or " " * bool(found[2]), line)
