"""Making instances, and the methods that they inherit from standard classes."""

import ast

from ojpack.analysis.values.engine.arguments import Arguments, match_arguments
from ojpack.analysis.values.engine.classes import VALUE_BASES
from ojpack.analysis.values.engine.members import Members
from ojpack.analysis.values.engine.protocols import SHOWING
from ojpack.analysis.values.engine.variables import shown
from ojpack.analysis.values.heap import (
    ENTRIES,
    FACTORY,
    NONE,
    NOTHING,
    STR,
    UNKNOWN,
    VALUE,
    Object,
    Values,
    objects_of,
    one,
    union,
)


class Construction(Members):
    def instantiate(self, site: ast.AST, made: Object, given: Arguments) -> Values:
        tag = site if self.is_specialised else None
        frame = self.frame
        self.frame = frame if self.is_specialised else self.module
        instance = self.object("instance", made.node, tag=tag)
        self.frame = frame
        setup = self.look_up(made, "__init__")
        for base in VALUE_BASES.intersection(self.standard_bases(instance)):
            is_filled = not setup or shown(base) in ("int", "float", "str")
            self.set_base(site, instance, base, given if is_filled else Arguments())
        self._keep_arguments(site, instance, given)
        if self.fills_fields(made):
            done = self._fill_fields(site, instance, given)
        elif setup:
            done = self.call(site, self.member(site, instance, setup), given)
        else:
            done = NONE
        if self.has_escaped(made):
            self.opaque(one(instance), given.everything())
            node = made.node
            is_plain = isinstance(node, ast.ClassDef) and not (
                node.keywords or node.bases or self.look_up(made, "__new__")
            )
            return one(instance) | (NOTHING if is_plain else UNKNOWN)
        return one(instance) if done or not self.is_specialised else NOTHING

    def _keep_arguments(self, site: ast.AST, error: Object, given: Arguments) -> None:
        """An exception has them as its `args`, and shows them when it is printed."""
        if "builtins.BaseException" not in self.standard_bases(error):
            return
        self.inspect(items := union([*given.positional, given.rest]), SHOWING)
        if ".args" in self.seen.references:
            self.write(error, "args", self.container("tuple", site, items, "args"))

    def _fill_fields(self, site: ast.AST, instance: Object, given: Arguments) -> Values:
        made = self.class_of(instance)
        signature = self.classes[made.node].signature
        if not (matched := signature and match_arguments(signature, given)):
            return NOTHING
        for name, _ in matched.omitted:
            default = self.look_up(made, name)
            fields = frozenset(objects_of(default, "field"))
            matched.values[name] |= default - fields | self.read_all(fields, VALUE)
            factories = self.read_all(fields, FACTORY)
            own = frozenset(objects_of(factories, "function", "class"))
            matched.values[name] |= self.call(site, own, Arguments())
            # Each field's list is another object, so each needs a site of its own.
            for factory in objects_of(fields, "field"):
                new = self.call(factory.node, factories - own, Arguments())
                matched.values[name] |= new
        for name, values in matched.values.items():
            self.write(instance, name, values)
        done = self.special(site, instance, "__post_init__")
        return NONE if done is None else done

    def call_inherited(
        self, site: ast.AST, instance: Object, name: str, given: Arguments
    ) -> Values:
        if name == "_replace":  # the copy has the type of the original
            for field, values in given.keywords.items():
                for each in [field] if field else self.classes[instance.node].fields:
                    self.write(instance, each, values)
            return one(instance)
        if name == "_asdict":
            for field in self.classes[instance.node].fields:
                self.write(
                    self.object("dict", site), ENTRIES, self.read(instance, field)
                )
            return self.container("dict", site, STR)
        if name == "__getitem__":
            return self.load_inherited_item(site, instance, given.everything())
        if name == "__init__" and self.classes[instance.node].fields:
            return self._fill_fields(site, instance, given) and NONE
        if name == "__init__":
            self._keep_arguments(site, instance, given)
            for base in VALUE_BASES.intersection(self.standard_bases(instance)):
                self.set_base(site, instance, base, given)
                return NONE
        key = self.record_name(instance, name) or name
        return self.run_record(site, key, one(instance), given)
