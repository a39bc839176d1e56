"""What a bundle of ojlib's helpers must not carry."""

import ast


def dead_weight(text):
    """The definitions and imports that nothing reads, and modules only for types."""
    tree = ast.parse(text)
    bound, modules = set(), set()
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            bound.add(statement.name)
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            bound |= {alias.asname or alias.name for alias in statement.names}
            modules.add(getattr(statement, "module", None))
    read = {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    return bound - read | modules & {"typing", "__future__"}
