"""Takes the messages out of the runtime's exceptions, for a program that reads none."""

import re

# The count of arguments that stand before the message.
_KEPT_ARGUMENTS = {"raise": 1, "position": 2}
_CALL = re.compile(rf"\b({'|'.join(_KEPT_ARGUMENTS)})\((?!const |Small |name, )")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[(),]')


def without_messages(source: str) -> str:
    """`raise("KeyError", describe(key))` becomes `raise("KeyError")`."""
    for call in reversed(list(_CALL.finditer(source))):
        depth, ends = 0, []
        for token in _TOKEN.finditer(source, call.end()):
            if token[0] in (",", ")") and not depth:
                ends.append(token.start())
            depth += (token[0] == "(") - (token[0] == ")")
            if depth < 0:
                break
        kept = ends[: _KEPT_ARGUMENTS[call[1]]]
        source = source[: kept[-1]] + source[ends[-1] :]
    return source
