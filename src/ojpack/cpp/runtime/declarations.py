"""Splits the runtime's headers into declarations that can be left out one by one.

This is no C++ parser. It relies on the layout that clang-format gives the headers.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ojpack.cpp.runtime.messages import without_messages

_FOLDER = Path(__file__).parent
LITERAL_OR_COMMENT = re.compile(
    r'"(?:[^"\\\n]|\\.)*"|(?<![0-9A-Fa-f])\'(?:[^\'\\\n]|\\.)+\'|//.*|/\*(?s:.*?)\*/'
)
_NOTE = re.compile(r"// (With|Uses): (.*)")
_BRACKET = re.compile(r"[(){}\[\]]")
_TYPE = re.compile(r"\b(struct|concept|using) (\w+)(?= [={:]|<|;| final)")
_OPERATOR = re.compile(r'\boperator(""\w+|\(\)|\[\]| \w+|[^\w\s(]+)')
_FUNCTION = re.compile(r"(~?\b(?!requires|decltype|alignas|__declspec)\w+)\(")
_BRANCH = re.compile(
    r" *(?:else )?if constexpr \((?:(Sum|Real)<\w+>"
    r"|(?:r == \d && )?requires \{ \w+->(py_\w+)\(\w*\); \})\) .*;"
)
_VARIABLE = re.compile(r"(\w+)(?:<.*>)?(?=[,;\[{])")


@dataclass(frozen=True)
class Line:
    """`text` has no comment. In `code`, the literals are emptied too."""

    text: str
    code: str
    # From `// With: a b`: it is kept only if one of these names is used.
    conditions: tuple[str, ...] = ()
    # From `// Uses: * add:str`: what it needs, though no name in its code says so.
    uses: tuple[str, ...] = ()


@dataclass(eq=False)
class Declaration:
    """A struct has its first and last line in `lines`, and the rest in `members`."""

    kind: str  # "type", "function", "operator" or "variable"
    names: list[str]
    lines: list[Line]
    parameters: str = ""
    conditions: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    members: list["Declaration"] = field(default_factory=list)


@dataclass
class Header:
    includes: list[str]
    # Inside `namespace py`, and after it.
    inside: list[Declaration]
    outside: list[Declaration]


@cache
def headers(with_messages: bool = True) -> list[Header]:
    """Each comes after the headers that it includes."""
    found: dict[Path, Header] = {}

    def add(path: Path) -> None:
        if path in found:
            return
        top, _, rest = path.read_text("utf-8").partition("namespace py {\n")
        rest = rest if with_messages else without_messages(rest)
        for name in re.findall(r'#include "(.*)"', top):
            add((path.parent / name).resolve())
        inside, _, outside = rest.partition("}  // namespace py")
        found[path] = Header(
            re.findall(r"#include <.*>", top),
            list(_declarations(_lines(inside))),
            list(_declarations(_lines(outside))),
        )

    for path in sorted(_FOLDER.glob("*/*.hpp"), key=Path.as_posix):
        add(path.resolve())
    return list(found.values())


def _lines(source: str) -> list[Line]:
    lines = []
    for text in source.splitlines():
        code = text
        if "/" in text or '"' in text or "'" in text:
            if note := _NOTE.search(text):
                words = tuple(note[2].split())
                is_with = note[1] == "With"
                lines.append(Line("", "", words * is_with, words * (not is_with)))
            text = LITERAL_OR_COMMENT.sub(_unless_comment, text).rstrip()
            code = LITERAL_OR_COMMENT.sub('""', text)
        if text:
            lines.append(Line(text, code))
    return lines


def _unless_comment(match: re.Match[str]) -> str:
    return "" if match[0].startswith("/") else match[0]


def _declarations(lines: list[Line]) -> Iterator[Declaration]:
    start = depth = 0
    for at, line in enumerate(lines):
        code = line.code
        depth += code.count("{") + code.startswith("#if")
        depth -= code.count("}") + code.startswith("#endif")
        if depth or not (code.endswith((";", "}")) or code.startswith("#")):
            continue
        if code.endswith("}") and code.lstrip().startswith("requires requires"):
            continue
        yield _declaration(lines[start : at + 1])
        start = at + 1


def _declaration(lines: list[Line]) -> Declaration:
    first = next(at for at, line in enumerate(lines) if line.text)
    notes, lines = lines[:first], lines[first:]
    if lines[0].code.startswith("#define"):
        found = Declaration("variable", [lines[0].code.split()[1]], lines)
    elif lines[0].code.startswith("#"):
        inner = list(_declarations([x for x in lines if not x.code.startswith("#")]))
        names = [name for each in inner for name in each.names]
        found = Declaration(inner[-1].kind, names, lines)
    else:
        found = _named(lines)
    found.conditions = tuple(name for note in notes for name in note.conditions)
    found.uses = tuple(name for note in notes for name in note.uses)
    return found


def _named(lines: list[Line]) -> Declaration:
    code = _after_template(" ".join(line.code.strip() for line in lines[:8]))
    outline = _outline(code)
    head = outline.partition(" = ")[0]
    if match := _TYPE.search(outline):
        if match[1] != "struct" or len(lines) < 3 or lines[-1].code.strip() != "};":
            return Declaration("type", [match[2]], _statements(lines))
        body = 1 + next(at for at, line in enumerate(lines) if line.code.endswith("{"))
        members = list(_declarations(lines[body:-1]))
        return Declaration(
            "type", [match[2]], _statements(lines[:body]) + lines[-1:], members=members
        )
    for kind, pattern in ("operator", _OPERATOR), ("function", _FUNCTION):
        if match := pattern.search(head):
            parameters = code[match.end() : outline.index(")", match.end())]
            return Declaration(kind, [match[1].strip()], _statements(lines), parameters)
    without_values = re.sub(" = [^,;]*", "", outline)
    return Declaration(
        "variable", _VARIABLE.findall(without_values), _statements(lines)
    )


def _statements(lines: list[Line]) -> list[Line]:
    """A function's lines, joined up to each `;` or brace. A note joins the next one."""
    found: list[Line] = []
    for line in lines:
        if found and not found[-1].code.endswith((";", "{", "}")):
            last = found.pop()
            text = _joined(last.text, line.text)
            line = Line(text, _joined(last.code, line.code), last.conditions)
        found.append(line)
    return [
        Line(line.text, line.code, line.conditions or _implied_conditions(line.code))
        for line in found
    ]


def _joined(start: str, rest: str) -> str:
    if not start:
        return rest
    gap = "" if start.endswith(("(", "<", "{")) and start[-2] != " " else " "
    return start + gap + rest.lstrip()


def _implied_conditions(code: str) -> tuple[str, ...]:
    """A branch for unions, floats or a special method needs no note."""
    found = _BRANCH.fullmatch(code)
    if not found:
        return ()
    return {"Sum": ("Optional", "Union", "Number"), "Real": ("double",)}.get(
        found[1], (found[2],)
    )


def _after_template(code: str) -> str:
    if not code.startswith("template"):
        return code
    depth = 0
    for match in re.finditer("[<>]", code):
        depth += 1 if match[0] == "<" else -1
        if not depth:
            break
    return code[match.end() :]


def _outline(code: str) -> str:
    """The code with spaces in place of all that is inside brackets."""
    parts, depth, start = [], 0, 0
    for match in _BRACKET.finditer(code):
        if match[0] in "({[":
            depth += 1
            if depth == 1:
                parts.append(code[start : match.end()])
                start = match.end()
        else:
            depth -= 1
            if not depth:
                parts.append(" " * (match.start() - start))
                start = match.start()
    return "".join(parts) + ("" if depth else code[start:])
