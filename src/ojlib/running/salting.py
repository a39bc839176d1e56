"""Random stand-ins for keys, whose hashes no test's author can predict."""

from __future__ import annotations

import os
from typing import Any

from ojlib.running.interpreter import IS_CPP


def random_salt() -> int:
    """60 random bits, without the start-up time of importing `random`."""
    return int.from_bytes(os.urandom(7), "little") << 4 | os.urandom(1)[0] >> 4


def salted(key: Any, salt: int) -> Any:
    """A stand-in that equals another key's stand-in just when the keys are equal."""
    if isinstance(key, int):
        if IS_CPP:
            return key ^ salt  # the C++ has random hashes of its own
        if -(1 << 60) <= key < 1 << 60:
            return key ^ salt
        # An int's hash is its remainder by 2**61 - 1, and a xor can't hide that.
        return hash(f"{salt}{key:x}"), key
    if not IS_CPP and isinstance(key, tuple):
        return hash(tuple([salted(part, salt) for part in key])), key
    if isinstance(key, float) and key.is_integer():
        return salted(int(key), salt)
    return salt, key


def unsalted(stand_in: Any, salt: int) -> Any:
    return stand_in ^ salt if isinstance(stand_in, int) else stand_in[1]
