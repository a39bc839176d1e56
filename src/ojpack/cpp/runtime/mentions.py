"""What a piece of C++ needs from the runtime. Each mention is a string:

List       a type or a variable
len(       a function
.append    a member of any struct
Text.span  a member, named inside its own struct
<<         an operator on integers
range:value  a range that is more than the head of a loop
add:str    an operation that only the translator knows of
"""

import re

from ojpack.cpp.runtime.declarations import LITERAL_OR_COMMENT, Declaration

# Every program gets these operators, and the functions that a range-for calls.
_ALWAYS = "+ - == != < <= > >= <=> = () [] -> ++ new delete bool begin( end(".split()
_NAME = re.compile(r"(std::|py::|\.|->|::)?(?:template )?\b([A-Za-z_]\w*)([(<]?)")
# With a space on each side, unlike `T& x` or `*pointer`.
_OPERATOR = re.compile(r"(?<=\s)(?:(?:[*%&|^]|<<|>>)=?|[-+]=)(?=\s)|~(?=[\w(])")
_PROGRAM_WORD = re.compile(r'\b(?:double|catch|co_yield|co_return|py_\w+)\b|""_[sb]')
_FLOAT = re.compile(r"(?<![\w.])(?:\d+\.|\.\d|\d+[eE])")
_FLOAT_SPEC = re.compile(r'[eEfFgG%]"_s')
_LONG_DIVISION = re.compile(r" % (?!\d)|\bfloordiv\((?!\w+ a, |const )")


def program_mentions(text: str) -> set[str]:
    code = LITERAL_OR_COMMENT.sub(lambda m: " " if m[0][0] == "/" else '""', text)
    found = {*_ALWAYS, *_OPERATOR.findall(code), *_PROGRAM_WORD.findall(code)}
    for prefix, name, _ in _NAME.findall(code):
        if prefix == "py::":
            found |= {name, name + "("}
        elif prefix and prefix != "std::":
            found.add("." + name)
    if "StopIteration" in text:
        found.add("raises:stop")
    if "repr" in found:
        found.add("repr:str")
    if re.search(r"struct \w+ : py::(?!Unit)", code):
        found.add("derives")
    if not found.isdisjoint([".message", "trace_line"]):
        found.add("with_messages")
    if re.search(r"(?<! : )py::range<|py::Range<", code):
        found.add("range:value")
    # `format(n, ".2f")` turns an int into a float.
    if _FLOAT.search(code) or ("format" in found and _FLOAT_SPEC.search(text)):
        found |= {"double", "float:literal"}
    if re.search("__builtin_(?:inf|nan)", code):
        found.add("double")
    return found


def runtime_mentions(code: str, struct: Declaration | None) -> set[str]:
    found = set()
    # Code that doesn't name these types applies operators to machine words only.
    if re.search(r"\b(Int|Number)\b", (struct.lines[0].code if struct else "") + code):
        found = set(_OPERATOR.findall(code))
        if _LONG_DIVISION.search(code):
            found.add("long:%")
    own = {name for each in (struct.members if struct else []) for name in each.names}
    for prefix, name, bracket in _NAME.findall(code.replace("long double", "")):
        if prefix in (".", "->", "::"):
            found.add("." + name)
        elif struct and not prefix and name in own:
            found.add(f"{struct.names[0]}.{name}")
        elif prefix != "std::" and name != "catch":
            is_function = bracket or f"(&{name}" in code
            found |= {name, name + "("} if is_function else {name}
    return found
