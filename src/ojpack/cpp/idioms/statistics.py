"""The averages of the module `statistics`, as functions in plain Python."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import define, parsed_expression, replace, unused_name

# Python adds floats exactly here, and rounds only the quotient.
_MEAN = """
def {name}(data):
    items = list(data)
    if not items:
        raise {error}("mean requires at least one data point")
    total, count = sum(items), len(items)
    if isinstance(total, int):
        return total / count if total % count else total // count
    if isinstance(total, float):
        unbounded = [item for item in items if item - item != 0]
        if unbounded:
            return float(sum(unbounded))
        return float(sum({fraction}(item) for item in items) / count)
    return total / count
"""
_MEDIAN = """
def {{name}}(data):
    items = sorted(data)
    if not items:
        raise {{error}}("no median for empty data")
    low, high = items[(len(items) - 1) // 2], items[len(items) // 2]
    return {}
"""
_FUNCTIONS = {
    "statistics.mean": _MEAN,
    "statistics.median": _MEDIAN.format("low if len(items) % 2 else (low + high) / 2"),
    "statistics.median_low": _MEDIAN.format("low"),
    "statistics.median_high": _MEDIAN.format("high"),
}


def write_out_statistics(index: Index) -> None:
    assigned = {n for each in index.nodes(ast.Assign) for n in each.targets}
    uses = {
        node: dotted
        for node in index.nodes(ast.Name, ast.Attribute)
        if (dotted := index.qualified(node)) in _FUNCTIONS and node not in assigned
    }
    if not uses:
        return
    error = unused_name(index, "StatisticsError")
    fraction = unused_name(index, "MeanFraction")
    codes = [f"from fractions import Fraction as {fraction}"]
    codes.append(f"class {error}(ValueError): pass")
    for use, dotted in uses.items():
        name = unused_name(index, dotted.replace(".", "_"))
        replace(index, use, parsed_expression(name, use))
        codes.append(
            _FUNCTIONS[dotted].format(name=name, error=error, fraction=fraction)
        )
    define(index, dict.fromkeys(codes), next(iter(uses)))
