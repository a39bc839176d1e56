"""A `random.Random` that records its choices, and can be told which ones to make.

Any script gives a legal input, since each value is held to the range that the
generator asks for. Every call site has a queue of its own, so changing one choice,
such as a length, doesn't shift the others onto other meanings.
"""

import random
import sys
from collections import defaultdict, deque
from types import CodeType, FrameType

# The script's first entry is the generator's `size` argument.
SIZE_SITE = 0
# How many callers tell one call site from another.
_CALLERS = 6
_STEPS_IN_ONE = 1 << 32
_OWN_FILES = (__file__, random.Random.choice.__code__.co_filename)


class CallSites:
    """Numbers for the places that call `rng`, which are the same in every run."""

    def __init__(self) -> None:
        # By `id`, since hashing a code object is slow. Holding it keeps the id taken.
        self._positions: dict[int, tuple[CodeType, list[int]]] = {}

    def of(self, frame: FrameType | None) -> int:
        positions: list[int] = []
        while frame and len(positions) < _CALLERS:
            code = frame.f_code
            if code.co_filename not in _OWN_FILES:
                # The offset itself moves as the interpreter specialises a call.
                positions.append(self._in_source(code)[frame.f_lasti // 2])
            frame = frame.f_back
        return hash(tuple(positions))

    def _in_source(self, code: CodeType) -> list[int]:
        if (found := self._positions.get(id(code))) is None:
            spans = (tuple(n or 0 for n in span) for span in code.co_positions())
            found = self._positions[id(code)] = code, list(map(hash, spans))
        return found[1]


class ScriptedRandom(random.Random):
    """Where the script has run out, the choices are random, by `seed`."""

    def __init__(
        self, seed: int, script: list[tuple[int, int]], sites: CallSites
    ) -> None:
        self._sites = sites
        self.gauss_next = None
        self._source = random.Random(seed)
        self._script: dict[int, deque[int]] = defaultdict(deque)
        for site, value in script:
            self._script[site].append(value)
        self.size = size = self._script[SIZE_SITE].popleft()
        # Each is a site, a value, and the least and the greatest that it could be.
        self.choices_made = [(SIZE_SITE, size, 1, size)]

    def _choose(self, low: int, high: int) -> int:
        site = self._sites.of(sys._getframe(2))
        if queue := self._script.get(site):
            value = min(max(queue.popleft(), low), high)
        else:
            value = self._source.randint(low, high)
        self.choices_made.append((site, value, low, high))
        return value

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        # Recorded as the value itself, so that it shrinks towards 0, not to `start`.
        if type(start) is int and type(stop) is int and step == 1 and start < stop:
            return self._choose(start, stop - 1)
        return super().randrange(start, stop, step)

    def randint(self, a: int, b: int) -> int:
        return self.randrange(a, b + 1)

    def _randbelow(self, n: int) -> int:
        return self._choose(0, n - 1)

    def random(self) -> float:
        return self._choose(0, _STEPS_IN_ONE - 1) / _STEPS_IN_ONE

    def getrandbits(self, k: int, /) -> int:
        return self._choose(0, (1 << k) - 1)
