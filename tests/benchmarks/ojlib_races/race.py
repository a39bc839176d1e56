"""What a race is, and the process that runs one library's side of it."""

import gc
import importlib
import json
import marshal
import resource
import sys
import time
import zlib
from pathlib import Path

AREAS = ("streams", "running", "sequences", "structures", "ranges", "numbers")
AREAS += ("graphs", "trees", "flows", "strings", "geometry")
LIBRARIES = {
    "ojlib": "ojlib",
    "pyrival": "PyRival",
    "pyrival_other": "PyRival",
    "acl": "ACL",
    "sortedcontainers": "sortedcontainers",
    # What a practised contestant writes with the standard library alone.
    "plain": "plain Python",
}
MOD = 998244353


class Race:
    """A job. Each library that has it gets a method named as in `LIBRARIES`.

    Where a library takes its input in a form of its own, or changes it, a method such
    as `for_acl` makes its arguments before the clock starts. One such as `from_acl`
    turns its result into ours after the clock stops.
    """

    helpers = ""
    shapes = ()

    def make(self, rng, shape):
        """The methods' arguments for `shapes[shape]`, as plain data."""
        raise NotImplementedError

    def prepare(self, *given):
        """Runs before the clock starts."""

    def answer(self, result, *given):
        """What must agree between libraries. Runs after the clock stops."""
        return result


def integers(rng, count, stop=10**9):
    return [rng.randrange(stop) for _ in range(count)]


def spans(rng, count, n, longest):
    """Ranges in [0, n) that aren't empty."""
    starts = integers(rng, count, n)
    return [(s, s + 1 + rng.randrange(min(longest, n - s))) for s in starts]


def take_turns(update, query, steps):
    answers = []
    for a, b, c, d in steps:
        update(a, b)
        answers.append(query(c, d))
    return answers


def peak_mib(reset=False):
    """Only Linux can reset the peak; elsewhere the input's own may hide the job's."""
    process = Path("/proc/self")
    if not process.exists():
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    if reset:
        (process / "clear_refs").write_text("5")
    return int((process / "status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main(module, name, library, repeats, input_path, result_path):
    race = getattr(importlib.import_module(module), name)()
    given = marshal.loads(Path(input_path).read_bytes())
    convert = getattr(race, f"for_{library}", lambda *given: given)
    seconds, mib = 0, None
    for _ in range(int(repeats)):
        race.prepare(*given)
        result, arguments = None, convert(*given)
        if mib is None:
            gc.collect()
            before = peak_mib(reset=True)
        start = time.process_time()
        result = getattr(race, library)(*arguments)
        seconds += time.process_time() - start
        if mib is None:
            mib = peak_mib() - before
    if hasattr(race, f"from_{library}"):
        result = getattr(race, f"from_{library}")(result, *given)
    answer = zlib.crc32(repr(race.answer(result, *given)).encode())
    run = {"seconds": seconds, "repeats": int(repeats), "mib": mib, "answer": answer}
    Path(result_path).write_text(json.dumps(run))


if __name__ == "__main__":
    main(*sys.argv[1:])
