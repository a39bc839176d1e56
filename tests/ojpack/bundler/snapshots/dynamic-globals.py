# main
# Limits: 0.5 s, 64 MiB


def _make_importable(modules):
    """Let `import` find the modules below, each a (file, is_package, source)."""
    import sys
    from importlib.machinery import ModuleSpec

    class Importer:
        def find_spec(self, name, path=None, target=None):
            if name in modules:
                return ModuleSpec(name, self, is_package=modules[name][1])

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            module.__file__, _, source = modules[module.__spec__.name]
            code = compile(source, module.__file__, "exec", dont_inherit=True)
            exec(code, module.__dict__)

    for name in modules:
        sys.modules.pop(name, None)
    sys.meta_path.insert(0, Importer())


_modules = {}

# --- cmds ---

_source = """\
def do_push():
    return "pushed"
def do_pop():
    return "popped"
def dispatch(c):
    return globals()["do_" + c]()
"""
_modules["cmds"] = "cmds.py", False, _source

_make_importable(_modules)
del _make_importable, _modules, _source

# --- solution ---

from cmds import dispatch


def do_push():
    return "main"


print(dispatch("push"), dispatch("pop"), do_push())
