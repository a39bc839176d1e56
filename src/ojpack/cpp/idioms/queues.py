"""The queues of the module `queue`, as classes that are translated with the program."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import define, parsed_expression, replace, unused_name
from ojpack.cpp.layout.classes import STAND_IN_MARK

# With one thread, nothing can fill an empty queue while `get` waits.
_CLASS = """
class {name}:
    def {mark}(self): pass
    def __init__(self): self.queue = {new}
    def qsize(self): return len(self.queue)
    def empty(self): return not self.queue
    def full(self): return False
    def put(self, item, block=True, timeout=None): {put}
    def put_nowait(self, item): self.put(item)
    def get_nowait(self): return self.get(False)
    def get(self, block=True, timeout=None):
        if self.queue:
            return {get}
        if block and timeout is None:
            raise SystemExit("get() would wait for ever on an empty queue")
        raise {empty}
"""
_APPEND = "self.queue.append(item)"
# How each class makes its container, adds an item and takes one.
_STEPS = {
    "Queue": ("{collections}.deque()", _APPEND, "self.queue.popleft()"),
    "LifoQueue": ("[]", _APPEND, "self.queue.pop()"),
    "PriorityQueue": (
        "[]",
        "{heapq}.heappush(self.queue, item)",
        "{heapq}.heappop(self.queue)",
    ),
}


def write_out_queues(index: Index) -> None:
    """A queue with a `maxsize` is left as it is, and so is refused."""
    uses = {
        node: name.removeprefix("queue.")
        for node in index.nodes(ast.Name, ast.Attribute)
        if (name := index.qualified(node) or "").startswith("queue.")
    }
    modules = {n: unused_name(index, f"queue_{n}") for n in ("collections", "heapq")}
    empty = unused_name(index, "EmptyQueue")
    classes = {empty: f"class {empty}(Exception): pass"}
    for use, kind in uses.items():
        call = index.call_of(use)
        if kind == "Empty":
            replace(index, use, parsed_expression(empty, use))
        elif kind in _STEPS and call and not (call.args or call.keywords):
            name = unused_name(index, f"Plain{kind}")
            new, put, get = (each.format(**modules) for each in _STEPS[kind])
            classes[name] = _CLASS.format(
                name=name, mark=STAND_IN_MARK, new=new, put=put, get=get, empty=empty
            )
            replace(index, use, parsed_expression(name, use))
    if uses:
        codes = [*(f"import {m} as {n}" for m, n in modules.items()), *classes.values()]
        define(index, codes, next(iter(uses)))
