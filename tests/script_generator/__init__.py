"""Random single-file programs, made of what the optimiser's passes touch.

Each topic's `script(rng)` gives a `Program`. It must end soon, and print the same on
each run. It may fail, since errors must stay too.
"""

from tests.script_generator import (
    caches,
    containers,
    loops,
    recursion,
    statements,
    streams,
)

TOPICS = {
    "sorts": containers.sorts,
    "keys": containers.keys,
    "heaps": containers.heaps,
    "tables": containers.tables,
    "sequences": containers.sequences,
    "statements": statements.script,
    "recursion": recursion.script,
    "caches": caches.script,
    "streams": streams.script,
    "rows": loops.rows,
    "generators": loops.generators,
    "itertools": loops.itertools,
    "functions": loops.functions,
}
