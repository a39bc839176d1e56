"""Random single-file programs, made of what the optimiser's passes touch.

Each topic's `script(rng)` gives a `Program`. It must end soon, and print the same on
each run. It may fail, since errors must stay too.
"""

from tests.script_generator import caches, loops, recursion, statements, streams

TOPICS = {
    "statements": statements.script,
    "recursion": recursion.script,
    "caches": caches.script,
    "streams": streams.script,
    "rows": loops.rows,
    "generators": loops.generators,
    "itertools": loops.itertools,
    "functions": loops.functions,
}
