"""Another topic's program, changed so that the passes meet each other and odd uses."""

import ast

from tests.script_generator.grammar import Program

# What may be done with a variable X, which a pass that stores X otherwise must notice.
_GLANCES = [
    *["print(X)", "print('%s' % X)", "print(f'{X}')", "print([X], {1: X})"],
    *["print(X == X, X != [])", "print(*X)", "print(len(X), bool(X))"],
    *["print(X[0], X[-1])", "print(X[:2], X[::-1])", "print(X + X)", "print(X * 2)"],
    *(f"print({word}(X))" for word in "list sorted max sum type str tuple".split()),
    *["print(0 in X)", "print(list(zip(*X)))", "print(X.copy())", "X = X[:]"],
    *["other = X\nprint(other)", "print((lambda: X)())", "print((lambda v: v)(X))"],
    *["first, *rest = X\nprint(first, rest)", "for each in X: print(each)"],
    *["print(X or 0, X if X else 0)", "print(X.count(0))", "X[0] = X[-1]"],
    *["print(__import__('copy').deepcopy(X))", "X += X[:1]", "X[:1] = X[-1:]"],
]
# The program is the BODY, and calls itself by AGAIN. `fuel` lets it do that twice.
_FRAMES = {
    "def run(turn):\n BODY\nrun(0)": "run(turn + 1)",
    "def run(turn):\n BODY\n return turn\nrun(0)": "print(run(turn + 1))",
    "import functools\n@functools.lru_cache(None)\ndef run(turn):\n BODY\nrun(0)": (
        "run(turn + 1)"
    ),
    "class Solver:\n def run(self, turn):\n  BODY\nSolver().run(0)": "self.run(1)",
    "def run():\n BODY\n yield 1\nprint(*run())": "yield from run()",
    "for turn in range(2):\n BODY": "print(turn)",
}
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Lambda)


def mixed(topics):
    def script(rng):
        text, given = rng.choice(topics)(rng)
        if "Thread(" in text:  # a line below its start would race with it
            return Program(text, given)
        try:
            tree = ast.parse(text)
        except SyntaxError:
            return Program(text, given)
        for _ in range(rng.randint(0, 2)):
            _add_glance(tree, rng)
        if rng.random() < 0.6 and "global" not in text:
            tree = _in_frame(tree, rng)
        return Program(ast.unparse(tree) + "\n", given)

    return script


def _blocks(node, enters_definitions):
    for field in ("body", "orelse"):
        if isinstance(block := getattr(node, field, None), list) and block:
            yield block
            for statement in block:
                if enters_definitions or not isinstance(statement, _DEFINITIONS):
                    yield from _blocks(statement, enters_definitions)


def _add_glance(tree, rng):
    """Below an assignment of something that has no address in its text."""
    plain = (ast.List, ast.ListComp, ast.BinOp, ast.Dict, ast.DictComp, ast.Constant)
    places = [
        (block, place, statement.targets[0].id)
        for block in _blocks(tree, True)
        for place, statement in enumerate(block)
        if isinstance(statement, ast.Assign)
        and isinstance(statement.targets[0], ast.Name)
        and isinstance(statement.value, (*plain, ast.Subscript))
    ]
    if places:
        block, place, name = rng.choice(places)
        glance = ast.parse(rng.choice(_GLANCES).replace("X", name)).body
        place = rng.randint(place + 1, len(block))
        block[place:place] = glance


def _in_frame(tree, rng):
    frame, again = rng.choice(list(_FRAMES.items()))
    imports = [s for s in tree.body if isinstance(s, ast.Import | ast.ImportFrom)]
    tree.body = [statement for statement in tree.body if statement not in imports]
    block = rng.choice(list(_blocks(tree, False)))
    call = ast.parse(f"if fuel:\n fuel.pop()\n {again}").body[0]
    block.insert(rng.randint(0, len(block)), call)
    whole = ast.parse(f"fuel = [0, 0]\n{frame}")
    for block in _blocks(whole, True):
        if ast.unparse(block[0]) == "BODY":
            block[:1] = tree.body
            break
    whole.body[:0] = imports
    return whole
