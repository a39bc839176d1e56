"""The steps that each serve one or two standard functions."""

import ast

from ojpack.analysis.names.constants import literal_value
from ojpack.analysis.values.engine.arguments import Arguments
from ojpack.analysis.values.engine.classes import ClassFacts
from ojpack.analysis.values.engine.records.standard_classes import class_name
from ojpack.analysis.values.engine.records.steps import Steps
from ojpack.analysis.values.heap import (
    BOOL,
    ENTRIES,
    FACTORY,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    SENT,
    SETTER,
    STR,
    UNKNOWN,
    VALUE,
    Object,
    Standard,
    Super,
    Values,
    kind_of,
    objects_of,
    one,
    union,
)

# A decorator that gives back the function, as `wraps(other)` does.
SAME_FUNCTION = Standard("functools.<same function>")
_STREAMS = {0: "sys.stdin", 1: "sys.stdout", 2: "sys.stderr"}


class SpecialSteps(Steps):
    def _written(self, place: int, keyword: str = "") -> ast.expr | None:
        """The expression of an argument, if the call shows it."""
        if not (call := self.given.call):
            return None
        if any(isinstance(each, ast.Starred) for each in call.args):
            return ast.Name("*")
        named = (each.value for each in call.keywords if each.arg == keyword)
        return call.args[place] if place < len(call.args) else next(named, None)

    def _literal(self, place: int, keyword: str = "") -> object:
        node = self._written(place, keyword)
        return node and literal_value(node)

    def _unknown(self, how: str = "here") -> Values:
        name = self.name.removeprefix("builtins.")
        reason = f"ojpack does not follow `{name}` {how}"
        return self.engine.give_up(self.site, reason, self.given.everything())

    def counted(self, start: Values, stop: Values, step: Values) -> Values:
        """`range`, and whether its items are surely not negative."""
        self.number(start | stop | step)
        natural, count = self.engine.natural, len(self.given.positional)
        if natural == INT or self.given.rest:
            return one("range")
        lowest, stride = self._literal(1), self._literal(2)
        if isinstance(stride, int) and stride < 0:
            is_natural = lowest == -1 or stop == natural
        else:
            is_natural = count == 1 or start == step == natural
        return one("natural range" if is_natural else "range")

    def rounded(self, numbers: Values) -> Values:
        """An object of a class that we don't follow may round to anything."""
        own, others = self._own_rounding(numbers)
        if numbers and not others:
            return own
        self.number(others)
        classes = map(self.engine.class_of, objects_of(others, "instance"))
        is_foreign = "unknown" in others or any(map(self.engine.has_escaped, classes))
        return own | INT | (UNKNOWN if is_foreign else NOTHING)

    def rounded_to(self, numbers: Values, digits: Values) -> Values:
        own, numbers = self._own_rounding(numbers, digits)
        return own | self.pos(numbers) | self.when(digits & NONE, INT)

    def _own_rounding(self, numbers: Values, *given: Values) -> tuple[Values, Values]:
        """The results of `__round__` or its kin, and the numbers that have none."""
        engine, results = self.engine, NOTHING
        for each in objects_of(numbers, "instance") if engine.is_specialised else ():
            result = engine.special(self.site, each, f"__{self.word}__", *given)
            if result is not None:
                results, numbers = results | result, numbers - one(each)
        return results, numbers

    def modular_power(self, base: Values, exponent: Values, modulus: Values) -> Values:
        if any(kind_of(each) in ("unknown", "instance") for each in base):
            return self._unknown()
        self.number(exponent | modulus)
        plain = self.engine.binary(self.site, "pow", base, exponent)
        return INT | self.when(modulus & NONE, plain)

    def array(self) -> Values:
        code = self._literal(0, "typecode")
        codes = {code}
        if not isinstance(code, str):  # it is one of the program's strings
            codes = {
                "q",
                *(each.value for each in self.engine.index.nodes(ast.Constant)),
            }
            if not self.engine.is_specialised:
                codes.add("d")
        items = [
            FLOAT if codes & {"f", "d"} else NOTHING,
            STR if code in ("u", "w") else NOTHING,
            INT if codes - {"f", "d", "u", "w"} else NOTHING,
        ]
        return self.made("array", union(items))

    def opened(self, file: Values) -> Values:
        self.number(file)
        number, mode = self._literal(0, "file"), self._literal(1, "mode")
        if not self.given.call or (self._written(1, "mode") and not mode):
            return self._unknown("with a mode that is no constant")
        is_binary = "b" in str(mode or "")
        if type(number) is int and number == 0 and self.engine.is_specialised:
            # Unlike `sys.stdin`, this file turns "\r\n" into "\n".
            return one("BytesIO" if is_binary else "StringIO")
        if type(number) is int and number in _STREAMS:
            self.engine.now.is_opaque |= number != 0
            return one(Standard(_STREAMS[number] + ".buffer" * is_binary))
        self.outside()
        return one("BinaryIO" if is_binary else "TextIO")

    def use_stream(self, stream: Values, method: Values, *given: Values) -> None:
        """`print` and `input` use whatever `sys.stdout` and `sys.stdin` now are."""
        self.stream()
        engine, (name,) = self.engine, stream
        if engine.seen.patched:
            self.outside()
            streams = engine.get(engine.patch(f"sys.{name}"))
            own = frozenset(objects_of(streams, "instance")) | streams & UNKNOWN
            self.method(own, method, *given)

    def print_to(self, files: Values) -> None:
        names = ["write", "flush"] if "flush" in self.given.keywords else ["write"]
        for name in names:
            given = [STR] if name == "write" else []
            if files & NONE:
                self.use_stream(one("stdout"), one(name), *given)
            if files - NONE:
                self.outside()
                self.method(files - NONE, one(name), *given)

    def formatted(self, values: Values) -> None:
        """`"{0.name}".format(x)` reads an attribute, which may be a property."""
        self.show(values)
        self.represent(values)
        if self.engine.now.is_opaque and not self.engine.is_specialised:
            self.engine.escape(values)

    def attribute(self, owners: Values) -> Values:
        if not isinstance(name := self._literal(1), str):
            return self._unknown("with a name that is no constant")
        if not self.engine.is_specialised:  # a pass looks for attributes in the text
            return self._unknown()
        return self.engine.load_attribute(self.site, owners, name)

    def instance_test(self, values: Values, kinds: Values) -> Values:
        self.engine.now.is_opaque |= "unknown" in values | kinds
        return BOOL

    def class_of(self, values: Values) -> Values:
        found = NOTHING
        for value in values:
            if isinstance(value, Object) and value.kind == "instance":
                found |= one(self.engine.class_of(value))
            else:
                found |= (
                    UNKNOWN if value == "unknown" else one(Standard(class_name(value)))
                )
        return found

    def parent(self, owners: Values, receivers: Values) -> Values:
        """`super()`, which takes the class and the first parameter of its method."""
        engine = self.engine
        if not self.given.positional:
            frame, index = engine.frame, engine.index
            holder = index.definition(frame.node)
            if not (isinstance(holder, ast.ClassDef) and frame.graph.parameters):
                return self._unknown("outside a method")
            owners = one(engine.object("class", holder))
            receivers = engine.get(engine.cell(frame, frame.graph.parameters[0]))
        classes = objects_of(owners, "class")
        objects = objects_of(receivers, "instance", "class")
        found: Values = frozenset(Super(c, each) for c in classes for each in objects)
        if "unknown" in owners | receivers:
            return found | engine.opaque(owners, receivers)
        return found

    def send(self, generators: Values, values: Values) -> None:
        for generator in objects_of(generators, "iterator"):
            self.engine.write(generator, SENT, values)

    def throw(self, errors: Values) -> None:
        self.engine.note_raised(errors)

    def starred(self, functions: Values, rows: Values) -> Values:
        """The results of `function(*row)`."""
        engine, found = self.engine, []
        records = [o for o in objects_of(rows, "tuple") if o.length is not None]
        with engine.later():
            for row in records:
                fields = (engine.read(row, place) for place in range(row.length or 0))
                found.append(self.call(functions, *fields))
            if rest := self.each(rows.difference(records)):
                found.append(engine.call(self.site, functions, Arguments(rest=rest)))
        return union(found)

    def in_background(self, functions: Values, rows: Values) -> None:
        """Another thread calls them, or Python does at the end."""
        if self.engine.is_specialised:
            self.starred(functions - NONE, rows or self.record())
        else:
            self.engine.opaque(functions, rows)

    def with_factory(self, dicts: Values, factories: Values) -> Values:
        engine = self.engine
        for made in objects_of(dicts, "defaultdict"):
            engine.write(made, FACTORY, factories)
            if engine.is_specialised:
                engine.write(made, ENTRIES, self.later(factories - NONE))
        return dicts

    def copied(self, originals: Values) -> Values:
        """The original's objects stand for the copies too."""
        if not self.engine.is_specialised:
            self.represent(originals)
            if self.engine.now.is_opaque:
                return self.engine.opaque(originals)
        return originals

    def cached(self, given: Values) -> Values:
        """`@lru_cache` gets the function, and `@lru_cache(None)` a size."""
        sizes = frozenset(v for v in given if kind_of(v) in ("int", "bool", "none"))
        self.engine.cached.update(objects_of(given, "function"))
        return given - sizes | self.when(sizes, one(Standard("functools.cache")))

    def slice_end(self) -> Values:
        """A slice may hold anything, but the translator refuses any other slice."""
        return INT | NONE if self.engine.is_specialised else self._unknown()

    def type_variable(self) -> Values:
        """Only annotations use it, so all such variables can be one known value."""
        return one(Standard(self.name) if self.engine.is_specialised else "object")

    def same_function(self) -> Values:
        return one(SAME_FUNCTION)

    def ordered_class(self, classes: Values) -> Values:
        self.engine.escape(NOTHING if self.engine.is_specialised else classes)
        return classes

    def wrapper(self, held: Values, second: Values = NOTHING) -> Values:
        """A property and its setter, a field's default and factory, and the like."""
        made = self.engine.object(self.word, self.site)
        self.engine.write(made, VALUE, held)
        self.engine.write(made, FACTORY if self.word == "field" else SETTER, second)
        return one(made)

    def with_setter(self, properties: Values, functions: Values) -> Values:
        for each in objects_of(properties, "property"):
            self.engine.write(each, SETTER, functions)
        return properties

    def partial(self, functions: Values, *_: Values) -> Values:
        engine, extra = self.engine, self.extra
        if extra.rest or None in extra.keywords or not engine.is_specialised:
            return self._unknown()
        made = engine.object("partial", self.site, len(extra.positional))
        engine.write(made, VALUE, functions)
        for place, values in enumerate(extra.positional):
            engine.write(made, place, values)
        for name, values in extra.keywords.items():
            engine.write(made, ("keyword", name), values)
        return one(made)

    def getter(self, _: Values) -> Values:
        call, keys = self.given.call, self.extra.positional
        if not call or len(call.args) != len(keys) or self.extra.rest:
            return self._unknown()
        if self.word == "attrgetter":
            names = map(self._literal, range(len(keys)))
            is_plain = all(isinstance(each, ast.Constant) for each in call.args)
            if not (is_plain and all(isinstance(name, str) for name in names)):
                return self._unknown("with a name that is no constant")
            if not self.engine.is_specialised:
                return self._unknown()
        made = self.engine.object(self.word, call)
        for place, values in enumerate(keys):
            self.engine.write(made, place, values)
        return one(made)

    def data_class(self, classes: Values) -> Values:
        """A pass would not see that printing an instance looks into its fields."""
        if not self.given.positional:
            return one(Standard(self.name))
        for made in objects_of(classes, "class"):
            if self.engine.is_specialised and isinstance(made.node, ast.ClassDef):
                self.engine.add_fields(made, made.node)
            else:
                self.engine.opaque(one(made))
        return classes

    def named_tuple(self, defaults: Values) -> Values:
        engine, name, fields = self.engine, self._literal(0), self._literal(1)
        if isinstance(fields, str):
            fields = fields.replace(",", " ").split()
        if not (isinstance(fields, list | tuple) and engine.is_specialised):
            return self._unknown("with fields that are no constants")
        made = engine.object("class", self.site)
        if self.site not in engine.classes:
            facts = ClassFacts(str(name), [made, "typing.NamedTuple"], is_tuple=True)
            facts.set_fields(list(map(str, fields)), by_keyword=set())
            engine.classes[self.site] = facts
        for field in fields:
            engine.write(made, field, defaults)
        return one(made)
