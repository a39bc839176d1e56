"""Whether a name is bound for certain once a statement has run."""

import ast

from ojpack.bundler.analysis.standard_library import BUILTIN_NAMES


def surely_binds(statement: ast.stmt, name: str) -> bool:
    def block(statements: list[ast.stmt]) -> bool:
        return any(surely_binds(inner, name) for inner in statements)

    match statement:
        case ast.Assign(targets):
            return any(name in _target_names(target) for target in targets)
        case ast.AnnAssign(target, _, ast.expr()) | ast.AugAssign(target):
            return name in _target_names(target)
        case ast.Import(aliases) | ast.ImportFrom(_, aliases):
            return any((a.asname or a.name.partition(".")[0]) == name for a in aliases)
        case ast.If(test, body, orelse):
            first = getattr(getattr(test, "left", test), "target", test)
            is_walrus = isinstance(getattr(first, "ctx", None), ast.Store)
            return (is_walrus and name in _target_names(first)) or (
                block(body) and block(orelse)
            )
        case ast.For(target, iterable) if _has_items(iterable):
            return name in _target_names(target)
        case ast.With([ast.withitem(_, ast.expr() as target), *_]):
            return name in _target_names(target)
        case ast.Expr(ast.Name(probed)):  # the next statement runs only if it is bound
            return probed == name and name not in BUILTIN_NAMES
        case ast.Try(body, handlers, orelse):
            return block(body + orelse) and all(block(h.body) for h in handlers)
    return getattr(statement, "name", None) == name


def _has_items(iterable: ast.expr) -> bool:
    match iterable:
        case ast.Call(ast.Name("range"), [ast.Constant(int(stop))]):
            return stop > 0
        case ast.Tuple([first, *_]) | ast.List([first, *_]):
            return not isinstance(first, ast.Starred)
    return False


def _target_names(target: ast.expr) -> list[str]:
    match target:
        case ast.Name(name):
            return [name]
        case ast.Starred(inner):
            return _target_names(inner)
        case ast.Tuple(elements) | ast.List(elements):
            return [name for element in elements for name in _target_names(element)]
    return []
