"""Runs small programs in this process, which is far quicker than starting one."""

import contextlib
import gc
import io
import re
import sys
import threading
from importlib.machinery import ModuleSpec
from types import ModuleType


def module_name(path):
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Importer:
    """Imports the modules at `paths` by calling `execute(path, module)`."""

    def __init__(self, paths, execute):
        self.paths = {module_name(path): path for path in paths}
        self.execute = execute

    def find_spec(self, name, path=None, target=None):
        if name not in self.paths:
            return None
        return ModuleSpec(name, self, is_package="__init__" in self.paths[name])

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        self.execute(self.paths[module.__spec__.name], module)


@contextlib.contextmanager
def isolated(importer, names):
    """Gives the captured output, and afterwards forgets the modules `names`."""
    finders, given = list(sys.meta_path), sys.stdin
    limit, stack_size = sys.getrecursionlimit(), threading.stack_size()
    sys.meta_path.insert(0, importer)
    sys.stdin = io.StringIO("".join(f"{number}\n" for number in range(200)))
    try:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            yield output
    finally:
        sys.meta_path[:], sys.stdin = finders, given
        # An optimised program lifts the limit, and the next may recurse without end.
        sys.setrecursionlimit(limit)
        threading.stack_size(stack_size)
        gc.enable()
        for name in names:
            sys.modules.pop(name, None)


def behaviour(files, names):
    """What main.py prints, and the type of the exception that ends it, if any."""

    def execute(path, module):
        exec(compile(files[path], path, "exec", dont_inherit=True), vars(module))

    failure = None
    with isolated(Importer(files, execute), names) as output:
        try:
            execute("main.py", ModuleType("__main__"))
        except Exception as error:
            failure = type(error).__name__
    # A class's `__module__` may differ, and `<pk.Row object>` or `pk.Row[0]` shows it.
    printed = re.sub(r"<.*>", "<an object>", output.getvalue())
    return re.sub(r"[\w.]+\.(?=\w+\[[^]]*\](?! ?=))", "", printed), failure
