"""Which types of integer a program runs with, one after the other.

The last is always BigInt, so every choice is exact. Each further type takes time to
compile, and saves time only for a program whose numbers fit it.
"""

import re
from collections.abc import Collection

from ojpack.cpp.runtime.declarations import LITERAL_OR_COMMENT

_BIG_LITERAL = re.compile(r'py::big<Int>\("-?(\d+)"\)')
# A few times such a constant, as in `INF + INF + w`, is past 64 bits.
_NEAR_THE_LIMIT = 2**60
_PAST_128_BITS = 2**125


def integer_types(code: str, operations: Collection[str]) -> list[str]:
    if digits := max(_BIG_LITERAL.findall(code), key=len, default=None):
        fits = len(digits) < 40 and int(digits) < _PAST_128_BITS
        return ["Int128", "BigInt"] if fits else ["BigInt"]
    constants = re.findall(r"\b\d{19}\b", LITERAL_OR_COMMENT.sub("", code))
    is_near = any(int(each) >= _NEAR_THE_LIMIT for each in constants)
    if is_near or "long:*" in operations:
        return ["Int64", "Int128", "BigInt"]
    return ["Int64", "BigInt"]
