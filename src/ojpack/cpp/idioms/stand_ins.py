"""Standard functions that no row can take, as functions in plain Python."""

import ast
import re
from collections import defaultdict

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import define, parsed_expression, replace, unused_name
from ojpack.cpp.idioms.special_functions import SPECIAL_FUNCTIONS

_MOST_IN_MAP = 4
_MODULES = ("heapq", "math", "random")
# In each, NAME is the function's own name, and `math_` and the like are those modules.
_MAP = """
def NAME(function, *sources):
    if not sources:
        raise TypeError("map() must have at least two arguments")
    return map(lambda items: function(*items), zip(*sources))
"""
_ZIP_LONGEST = """
def NAME(*sources, fillvalue=None):
    def columns(rows):
        is_live = [True] * len(rows)
        while rows:
            column = [fillvalue] * len(rows)
            for position, row in enumerate(rows):
                if is_live[position]:
                    for column[position] in row:
                        break
                    else:
                        is_live[position] = False
                        if not any(is_live):
                            return
            yield tuple(column)
    return columns([iter(each) for each in sources])
"""
# `zip` stops at the first source that has ended. `check` then tries the later ones.
_STRICT_ZIP = """
def NAME(SOURCES, strict):
    ended = []
    def watched(row, at):
        yield from row
        ended.append(at)
    def check(row, at):
        if ended[0] == at or (not ended[0] and any(True for _ in row)):
            how = "shorter" if ended[0] else "longer"
            others = f"arguments 1-{at}" if at > 1 else "argument 1"
            raise ValueError(f"zip() argument {at + 1} is {how} than {others}")
    def columns(rows):
        yield from zip(WATCHED)
        if strict:
            CHECKS
    return columns(ROWS)
"""
_MERGE = """
def NAME(*sources, key=None, reverse=False):
    rows, heads, heap = [], {}, []
    for source in sources:
        rows.append(iter(source))
        for head in rows[-1]:
            heads[row := len(rows) - 1] = head
            heap.append((head if key is None else key(head), -row if reverse else row))
            break
    heapq_._heapify_max(heap) if reverse else heapq_.heapify(heap)
    while heap:
        order = heap[0][1]
        yield heads[abs(order)]
        if len(heap) == 1:
            yield from rows[abs(order)]
            return
        for head in rows[abs(order)]:
            heads[abs(order)], entry = head, (head if key is None else key(head), order)
            if reverse:
                heapq_._heapreplace_max(heap, entry)
            else:
                heapq_.heapreplace(heap, entry)
            break
        else:
            heapq_._heappop_max(heap) if reverse else heapq_.heappop(heap)
"""
# These replace only the calls that have a `*`, or too many arguments for the rows.
_WITH_STARS = {"builtins.map": _MAP, "itertools.zip_longest": _ZIP_LONGEST}
# They take Python's own steps, which decide a heap's layout and a float's last digits.
_FUNCTIONS = SPECIAL_FUNCTIONS | {
    "itertools.starmap": """
def NAME(function, rows): return map(lambda row: function(*row), rows)
""",
    "heapq._heapify_max": """
def NAME(heap):
    for top in reversed(range(len(heap) // 2)):
        heapq_._siftup_max(heap, top)
""",
    "heapq._heappop_max": """
def NAME(heap):
    last = heap.pop()
    return heapq_._heapreplace_max(heap, last) if heap else last
""",
    "heapq._heapreplace_max": """
def NAME(heap, item):
    largest, heap[0] = heap[0], item
    heapq_._siftup_max(heap, 0)
    return largest
""",
    "heapq._siftup_max": """
def NAME(heap, top):
    at, item = top, heap[top]
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child + 1] < heap[child]:
            child += 1
        heap[at], at = heap[child], child
    heap[at] = item
    heapq_._siftdown_max(heap, top, at)
""",
    "heapq._siftdown_max": """
def NAME(heap, top, at):
    item = heap[at]
    while at > top and heap[above := (at - 1) // 2] < item:
        heap[at], at = heap[above], above
    heap[at] = item
""",
    "random.betavariate": """
def NAME(alpha, beta):
    y = random_.gammavariate(alpha, 1.0)
    return y / (y + random_.gammavariate(beta, 1.0)) if y else 0.0
""",
    "random.gammavariate": """
def NAME(alpha, beta):
    if alpha <= 0.0 or beta <= 0.0:
        raise ValueError("gammavariate: alpha and beta must be > 0.0")
    if alpha == 1.0:
        return -math_.log(1.0 - random_.random()) * beta
    while alpha > 1.0:
        root, u = math_.sqrt(2.0 * alpha - 1.0), random_.random()
        if 1e-7 < u < 0.9999999:
            v, z = math_.log(u / (1.0 - u)) / root, u * u * (1.0 - random_.random())
            x = alpha * math_.exp(v)
            r = alpha - math_.log(4.0) + (alpha + root) * v - x
            if r + (1.0 + math_.log(4.5)) - 4.5 * z >= 0.0 or r >= math_.log(z):
                return x * beta
    while True:
        b = (math_.e + alpha) / math_.e
        p = b * random_.random()
        x = p ** (1.0 / alpha) if p <= 1.0 else -math_.log((b - p) / alpha)
        if random_.random() <= (x ** (alpha - 1.0) if p > 1.0 else math_.exp(-x)):
            return x * beta
""",
    "random.expovariate": """
def NAME(lambd): return -math_.log(1.0 - random_.random()) / lambd
""",
    "random.lognormvariate": """
def NAME(mu, sigma): return math_.exp(random_.normalvariate(mu, sigma))
""",
    "random.paretovariate": """
def NAME(alpha): return (1.0 - random_.random()) ** (-1.0 / alpha)
""",
    "random.weibullvariate": """
def NAME(alpha, beta):
    return alpha * (-math_.log(1.0 - random_.random())) ** (1.0 / beta)
""",
    "random.randbytes": """
def NAME(n): return random_.getrandbits(n * 8).to_bytes(n, "little")
""",
    "random.triangular": """
def NAME(low=0.0, high=1.0, mode=None):
    u = random_.random()
    if mode is not None and low == high:
        return low
    c = 0.5 if mode is None else (mode - low) / (high - low)
    if u > c:
        return high + (low - high) * math_.sqrt((1.0 - u) * (1.0 - c))
    return low + (high - low) * math_.sqrt(u * c)
""",
    "string.capwords": """
def NAME(s, sep=None):
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])
""",
}


def write_out_stand_ins(index: Index) -> None:
    assigned = {n for each in index.nodes(ast.Assign) for n in each.targets}
    modules = {n: unused_name(index, f"stand_in_{n}") for n in _MODULES}
    codes: dict[str, ast.AST] = {}
    variants: dict[str, dict[str, int]] = defaultdict(dict)
    for use in index.nodes(ast.Name, ast.Attribute):
        dotted = index.qualified(use) or ""
        if use in assigned or not (code := _stand_in(index, use, dotted)):
            continue
        number = variants[dotted].setdefault(code, len(variants[dotted]))
        name = unused_name(index, f"{dotted.replace('.', '_')}{number or ''}")
        replace(index, use, parsed_expression(name, use))
        for module, alias in modules.items():
            if f"{module}_." in code:
                codes.setdefault(f"import {module} as {alias}", use)
                code = code.replace(f"{module}_.", f"{alias}.")
        codes.setdefault(code.replace("NAME", name), use)
    for code, first_use in reversed(codes.items()):
        define(index, [code], first_use)
    if codes:  # one may call another
        write_out_stand_ins(Index(index.tree))


def _stand_in(index: Index, use: ast.expr, dotted: str) -> str | None:
    if dotted in _WITH_STARS and (call := index.call_of(use)):
        has_star = any(isinstance(each, ast.Starred) for each in call.args)
        if has_star or (dotted == "builtins.map" and len(call.args) > _MOST_IN_MAP):
            return _WITH_STARS[dotted]
    match dotted, index.call_of(use):
        case "heapq.merge", ast.Call(keywords=[_, *_]):
            return _MERGE
        case "builtins.zip", ast.Call(_, [_, *_] as sources, [ast.keyword("strict")]):
            return _strict_zip(sources)
        case "itertools.starmap", ast.Call(_, [ast.Attribute(_, "format"), _]):
            return None  # a format must stay where it is written
    return _FUNCTIONS.get(dotted)


def _strict_zip(sources: list[ast.expr]) -> str:
    """With no `*`, each source has its own code, to keep the type of its items."""
    places = range(len(sources))
    parts = {
        "SOURCES": ", ".join(f"source_{at}" for at in places),
        "WATCHED": ", ".join(f"watched(rows[{at}], {at})" for at in places),
        "CHECKS": "; ".join(f"check(rows[{n}], {n})" for n in places[1:]) or "pass",
        "ROWS": f"({''.join(f'iter(source_{at}), ' for at in places)})",
    }
    if any(isinstance(each, ast.Starred) for each in sources):
        parts = {
            "SOURCES": "*sources",
            "WATCHED": "*[watched(row, at) for at, row in enumerate(rows)]",
            "CHECKS": "for at in range(1, len(rows)): check(rows[at], at)",
            "ROWS": "[iter(each) for each in sources]",
        }
    return re.sub("|".join(parts), lambda hole: parts[hole[0]], _STRICT_ZIP)
