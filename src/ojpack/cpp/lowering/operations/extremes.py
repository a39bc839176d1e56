"""`min` and `max` of several arguments."""

import ast
from functools import partial, reduce

from ojpack.analysis.values.types import (
    Instance,
    members,
)
from ojpack.cpp.code.values import (
    ANY_CALL,
    Effect,
    Value,
    called,
)
from ojpack.cpp.layout.kinds import (
    joined,
)
from ojpack.cpp.layout.traits import may_run_methods
from ojpack.cpp.lowering.operations.comparisons import comparison
from ojpack.cpp.lowering.state.body import Body
from ojpack.cpp.lowering.state.branching import chosen
from ojpack.cpp.lowering.state.conversions import (
    converted,
    stored,
    truth,
)
from ojpack.cpp.refusal import Obstacle


def extreme_of(body: Body, word: str, values: list[Value], node: ast.AST) -> Value:
    """`max(1, 1.0)` is `1`, so no argument may become another type."""
    type_ = joined(each.type for each in values)
    if not body.program.traits.holds("ordered", type_):
        if any(isinstance(each, Instance) for each in members(type_)):
            held = [body.held(each) for each in values]
            return reduce(partial(_better, body, word, node), held)
        raise Obstacle(
            f"the C++ can't order values of type {type_}", "Compare numbers."
        )
    values = list(map(body.safe_from_methods, values))
    alike = [stored(body, converted(body, each, type_)) for each in values]
    effects = ANY_CALL if may_run_methods(type_) else Effect.NONE
    return reduce(lambda a, b: called(f"py::{word}", [a, b], type_, effects), alike)


def _better(body: Body, word: str, node: ast.AST, best: Value, other: Value) -> Value:
    """For values of several classes, which the runtime can't compare."""
    order = "lt" if word == "min" else "gt"
    is_better = truth(body, comparison(body, order, node, other, best))
    return body.held(chosen(body, [(is_better, lambda: other), (None, lambda: best)]))
