"""Whatever fits a row must compile, so each row is compiled on sample types."""

import os
import subprocess

import pytest
from tests.cpp_batch import WIDTHS

from ojpack.analysis.values.types import (
    BOOL,
    BYTES,
    FLOAT,
    INT,
    NEVER,
    NONE,
    STR,
    Container,
    Plain,
    Tuple,
    Union,
    members,
    union,
)
from ojpack.cpp.layout.kinds import NUMBER, kind_of, types_within
from ojpack.cpp.library.rows import filled, row_names, rows_named, spelled_type
from ojpack.cpp.runtime.parts import runtime_for

SAMPLES = {
    "int": INT,
    "str": STR,
    "number": NUMBER,
    "never": NEVER,
    "tuple": Tuple((STR, union([BOOL, NONE]), Container("tuple", (FLOAT,)))),
    "union": union([INT, BYTES]),
}
STAND_INS = {"index": INT, "small": INT, "Truth": BOOL, "Sized": STR, "Any": STR}
long_run = pytest.mark.skipif(
    not os.environ.get("OJPACK_CPP_COMPILERS"), reason="set OJPACK_CPP_COMPILERS=1"
)


def sampled(type_, sample):
    match type_:
        case Plain(name):
            return sample if len(name) == 1 else STAND_INS.get(name, type_)
        case Container(kind, parts):
            kind = {"Iterable": "iterator", "Mapping": "dict"}.get(kind, kind)
            return Container(kind, tuple(sampled(each, sample) for each in parts))
        case Tuple(parts):
            return Tuple(tuple(sampled(each, sample) for each in parts))
    return union(sampled(each, sample) for each in members(type_))


def spelled(type_):
    if isinstance(type_, Union):
        rest = [each for each in members(type_) if each != NONE]
        if type_ in (NEVER, NUMBER):
            return "py::Number<Int>" if rest else "py::Never"
        if len(rest) < len(type_.members):
            return f"py::Optional<{spelled(union(rest))}>"
        return f"py::Union<{', '.join(map(spelled, rest))}>"
    if isinstance(type_, Plain):
        return spelled_type(type_.name, [])
    parts = [spelled(each) for each in type_.parts]
    if isinstance(type_, Tuple):
        return f"py::Tuple<{', '.join(parts)}>"
    return spelled_type(type_.kind, parts)


def function_for(name, row, sample):
    """A lambda that takes the row's parameters and returns its result."""
    if any("array[" in str(each.pattern) for each in row.parameters or ()) or (
        name == "array.array"
    ):
        sample = FLOAT if sample == NUMBER else INT
    result = spelled(sampled(row.result, sample))
    holes = dict.fromkeys("ABCDEFKRSTUVW", spelled(sample)) | {"result": result}
    declared = []
    for parameter in row.parameters or ():
        type_, hole = sampled(parameter.pattern, sample), parameter.name
        if kind_of(type_) == "Callable":
            *given, returned = map(spelled, type_.parts)
            holes[hole] = f"[]({', '.join(given)}) {{ return {returned}(); }}"
        else:
            holes[hole] = f"my_{hole}"
            declared.append(f"[[maybe_unused]] const {spelled(type_)}& my_{hole}")
    call = filled(row.cpp, holes)
    body = (
        f"(void)({call});"
        if row.result in (NONE, NEVER)
        else f"return {result}({call});"
    )
    return f"(void)[]({', '.join(declared)}) {{ {body} }};  // {name}"


def operations_of(name, row, sample):
    """What the translator tells the shaker when it applies the row."""
    given = [sampled(each.pattern, sample) for each in row.parameters or ()]
    found = {f"{name.rpartition('.')[2]}:{kind_of(each)}" for each in given[:1]}
    written = [t for t, each in zip(given, row.parameters or ()) if not each.default]
    if any({STR, BYTES} & set(types_within(each)) for each in written):
        found.add("takes:str")
    if name.endswith("accumulate"):
        found.add("add:str")
    for trait, types in row.conditions:
        if trait == "ordered":
            found.add("order:str")
        for each in types:
            found |= {
                "show" if trait == "printable" else f"compare:{kind_of(part)}"
                for part in types_within(sampled(each, sample))
            }
    return found


def errors_of(names, sample):
    rows = [(name, row) for name in names for row in rows_named(name)]
    lines = "\n".join(function_for(*each, sample) for each in rows)
    uses = ", ".join(f"use<py::{width}>" for width in WIDTHS)
    text = (
        f"template <class Int> void use() {{\n{lines}\n}}\n"
        f"int main() {{ return py::run({uses}); }}\n"
    )
    operations = set().union(*(operations_of(*each, sample) for each in rows))
    command = ["g++", "-std=c++20", "-fsyntax-only", "-xc++", "-"]
    source = runtime_for(text, operations) + text
    done = subprocess.run(command, input=source, capture_output=True, text=True)
    return [line for line in done.stderr.splitlines() if "error" in line][:20]


def test_every_hole_of_a_row_is_a_parameter_or_a_type_variable():
    for name in row_names():
        for row in rows_named(name):
            assert "$" not in function_for(name, row, INT)
            for parameter in row.parameters or ():
                assert row.cpp.count(f"${parameter.name})") <= 1, name


@long_run
@pytest.mark.parametrize("sample", SAMPLES)
def test_every_row_compiles(sample):
    assert errors_of(row_names(), SAMPLES[sample]) == []


@long_run
def test_the_shaker_keeps_all_that_each_name_needs():
    errors = {name: errors_of([name], INT) for name in row_names()}
    assert {name: found for name, found in errors.items() if found} == {}
