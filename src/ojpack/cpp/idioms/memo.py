"""Ways to cache a function other than with `@cache` above its `def`."""

import ast

from ojpack.analysis.names.index import Index
from ojpack.cpp.idioms.editing import parsed, remove, replace

# The body of `__missing__` goes on from the `if`.
_CLOSURE = """
def {name}():
    {table} = {{}}
    def look_up({star}{key}):
        if {key} in {table}:
            return {table}[{key}]
    return look_up
"""
# The form for a function of several arguments has this method too.
_BY_TUPLE = "def __getitem__(self, *key):\n    return dict.__getitem__(self, key)"


def decorate_with_caches(index: Index) -> None:
    """`f = lru_cache(None)(f)`, directly below the `def`, becomes a decorator."""
    for call in index.nodes(ast.Call):
        match call, index.parents[call]:
            case (
                ast.Call(decorator, [ast.Name(given)], []),
                ast.Assign([ast.Name(name)]) as statement,
            ) if (
                given == name
            ):
                maker = decorator.func if isinstance(decorator, ast.Call) else decorator
                if index.qualified(maker) in ("functools.lru_cache", "functools.cache"):
                    if function := _definition_above(index, statement, name):
                        function.decorator_list.insert(0, decorator)
                        remove(index, statement)


def _definition_above(
    index: Index, statement: ast.stmt, name: str
) -> ast.FunctionDef | None:
    for _, block in ast.iter_fields(index.parents[statement]):
        if isinstance(block, list) and statement in block[1:]:
            above = block[block.index(statement) - 1]
            if isinstance(above, ast.FunctionDef) and above.name == name:
                return above
    return None


def write_out_memodicts(index: Index) -> None:
    """PyRival's `memodict` is a subclass of `dict` whose `__missing__` fills it.

    `memodict().__getitem__` becomes a function that keeps a plain dict.
    """
    for class_ in index.nodes(ast.ClassDef):
        methods = [each for each in class_.body if ast.unparse(each) != _BY_TUPLE]
        match class_.bases, methods:
            case [base], [ast.FunctionDef("__missing__", decorator_list=[]) as missing]:
                is_dict = index.is_builtin(base, "dict") and not class_.decorator_list
                uses = [_lookup_made(index, n) for n in index.defined[class_].reads]
                if is_dict and all(uses) and _only_stores(index, missing):
                    for use in filter(None, uses):
                        replace(index, use, use.value)
                    star = "*" * (len(class_.body) > 1)
                    replace(index, class_, _closure(class_, missing, star))


def _lookup_made(index: Index, name: ast.Name) -> ast.Attribute | None:
    match index.parents.get(index.call_of(name) or index.tree):
        case ast.Attribute(ast.Call(_, [], []), "__getitem__") as lookup:
            return lookup
    return None


def _only_stores(index: Index, missing: ast.FunctionDef) -> bool:
    """Reading `self[key]` would call `__missing__` again."""
    if len(missing.args.args) != 2 or "look_up" in ast.unparse(missing):
        return False
    uses = (index.parents[name] for name in index.defined[missing.args.args[0]].reads)
    return all(isinstance(n, ast.Subscript) and type(n.ctx) is ast.Store for n in uses)


def _closure(class_: ast.ClassDef, missing: ast.FunctionDef, star: str) -> ast.stmt:
    table, key = (each.arg for each in missing.args.args)
    code = _CLOSURE.format(name=class_.name, table=table, key=key, star=star)
    maker = parsed(code, class_)
    assert isinstance(maker, ast.FunctionDef)
    look_up = maker.body[1]
    assert isinstance(look_up, ast.FunctionDef)
    look_up.body += missing.body
    return maker
