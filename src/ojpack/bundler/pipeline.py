"""The bundler's stages in order: resolve, link, render, optimise, format, check."""

import ast
import warnings

from ojpack.bundler.compat import checks
from ojpack.bundler.compat.availability import availability_warnings
from ojpack.bundler.deep_stack import with_deep_stack
from ojpack.bundler.link.bind.parts import NotFlat
from ojpack.bundler.link.linker import Linked, link
from ojpack.bundler.load.disk import Disk
from ojpack.bundler.load.hazards import check_imports, run_time_warnings
from ojpack.bundler.load.sources import load_sources
from ojpack.bundler.options import DEFAULTS, Bundle, BundleOptions, Notice, raises_bugs
from ojpack.bundler.render.formatting import Unformattable, formatted
from ojpack.bundler.render.forms import (
    Draft,
    keeps_everything,
    render_embedded,
    render_flat,
)
from ojpack.bundler.render.templates import REMEDY, Templates
from ojpack.bundler.syntax.mapped_text import MappedText
from ojpack.bundler.syntax.parsing import check_compiles
from ojpack.errors import OjpackError
from ojpack.source_map import SourceMap
from ojpack.workspace.problem import Problem
from ojpack.workspace.workspace import template_folders


def bundle(
    problem: Problem, options: BundleOptions = DEFAULTS, disk: Disk | None = None
) -> Bundle:
    """`disk` records all that the result depends on."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # parsing the user's code can warn
        return with_deep_stack(lambda: _Job(problem, options, disk or Disk()).run())


class _Job:
    def __init__(self, problem: Problem, options: BundleOptions, disk: Disk) -> None:
        self.problem = problem
        self.options = options
        self.disk = disk
        self.profile = problem.profile
        self.entry = str(problem.entry)
        self.provided = problem.target.provided
        self.templates = Templates(disk, template_folders(problem.workspace))
        self.sources = load_sources(problem, options, disk)
        self.program, self.libraries = self.sources.program, self.sources.libraries

    def run(self) -> Bundle:
        check_imports(self.program, lambda module, node: False, self.libraries.keys())
        if self.options.form == "embedded":
            return self.build(None, [])
        try:
            return self.build(self.linked(), [])
        except NotFlat as obstacle:
            place = obstacle.path, obstacle.line
            if self.options.form == "flat":
                remedy = "Rewrite that line, or leave out --flat to embed the modules."
                cause = f"can't flatten: {obstacle.construct}"
                raise OjpackError(cause, remedy, *place) from obstacle
            text = f"using the embedded form, because {obstacle.construct}"
            return self.build(None, [Notice("note", text, *place)])

    def linked(self) -> Linked:
        try:
            return link(self.sources.for_flat_form())
        except (NotFlat, OjpackError):
            raise
        except Exception as error:  # mid-contest, a plainer bundle beats a traceback
            raise NotFlat(_survived("linking", error), self.entry, None) from error

    def build(self, linked: Linked | None, notices: list[Notice]) -> Bundle:
        program = linked.program if linked else self.program
        keeps = linked.keeps if linked else keeps_everything
        notices += check_imports(program, keeps, self.libraries.keys())
        notices += run_time_warnings(program, keeps, self.disk) + self.sources.notices
        draft, remarks = self.fitted(linked)
        if self.profile:
            remarks += checks.pasting_warnings(draft.code, self.profile, self.entry)
        embedded = {label: source.origins for label, source in draft.embedded.items()}
        paths = (module.location.path for module in self.program.modules.values())
        return Bundle(
            draft.code.text,
            draft.form,
            SourceMap(draft.code.origins[:-1], embedded),
            tuple(dict.fromkeys([*notices, *remarks])),
            tuple(filter(None, paths)),
        )

    def fitted(self, linked: Linked | None) -> tuple[Draft, list[Notice]]:
        """The finished bundle, made compact if only that fits the judge."""
        draft, profile = self.render(linked, self.options.compact), self.profile
        if profile is None:
            return self.finish(draft)
        # Formatting is slow, and won't save a tenth of the size.
        if checks.fits(draft.code, profile, leeway=1.1):
            finished, notices = self.finish(draft)
            if checks.fits(finished.code, profile):
                return finished, notices
        finished, notices = self.finish(self.render(linked, True))
        if not checks.fits(finished.code, profile):
            raise checks.too_large(finished.code, profile, self.entry)
        text = f"used --compact, so that the bundle fits {profile.title}"
        asked = self.options.compact
        return finished, (
            notices if asked else [*notices, Notice("note", text, self.entry)]
        )

    def render(self, linked: Linked | None, is_compact: bool) -> Draft:
        settings = self.problem.settings
        inlined = (
            [s.module.name for s in linked.sections] if linked else self.program.modules
        )
        tops = {name.partition(".")[0] for name in inlined}
        libraries = {library for top, library in self.libraries.items() if top in tops}
        header = {
            "problem": {
                "name": self.problem.name,
                "title": settings.title,
                "url": settings.url,
                "judge": settings.judge,
                "time_limit": settings.time_limit,
                "memory_limit": settings.memory_limit,
            },
            "libraries": [library._asdict() for library in sorted(libraries)],
        }
        if linked:
            return render_flat(linked, self.templates, header, is_compact)
        return render_embedded(self.program, self.templates, header, is_compact)

    def finish(self, draft: Draft) -> tuple[Draft, list[Notice]]:
        code, notices = draft.code, []
        tree = self.checked_tree(draft)
        known = {*self.provided, *(self.program.modules if draft.embedded else ())}
        checks.check_standalone(code, tree, known, self.templates.paths[0])
        if self.profile:
            embedded = [
                (text, ast.parse(text.text)) for text in draft.embedded.values()
            ]
            for source, its_tree in [*embedded, (code, tree)]:
                checks.check_syntax(source, its_tree, self.profile)
                notices += availability_warnings(source, its_tree, self.profile)
        if self.options.optimize or self.problem.settings.optimize:
            code, remarks = self.optimized(draft)
            notices += remarks
        if self.profile and not code.text.isascii():
            from ojpack.bundler.compat.ascii_output import to_ascii

            code, remarks = to_ascii(code, keep_names=draft.form == "embedded")
            notices += remarks
        try:
            code = formatted(code, tree if code is draft.code else ast.parse(code.text))
        except Unformattable:
            text = "left unformatted, since black can't format it safely"
            notices.append(Notice("note", text, self.entry))
            code = MappedText.stacked([code.stripped(), MappedText.generated("")])
        return draft._replace(code=code), notices

    def checked_tree(self, draft: Draft) -> ast.Module:
        try:
            check_compiles(draft.code)
        except OjpackError as error:
            if error.path is None:
                cause = f"the template makes a bundle with a {error.cause}"
                raise OjpackError(cause, REMEDY, self.templates.paths[0]) from error
            if draft.form == "embedded":
                raise
            raise NotFlat(
                f"this line would have a {error.cause}", error.path, error.line
            ) from error
        return ast.parse(draft.code.text)

    def optimized(self, draft: Draft) -> tuple[MappedText, list[Notice]]:
        from ojpack.bundler.optimize.passes import optimize

        if draft.form == "embedded":
            text = "not optimised, since only the flat form can be"
            return draft.code, [Notice("note", text, self.entry)]
        try:
            code, notices = optimize(draft.code, self.may_drop_flush(), self.entry)
            check_compiles(code)
        except Exception as error:  # as in `linked`
            text = f"not optimised, since {_survived('the optimiser', error)}"
            return draft.code, [Notice("warning", text, self.entry)]
        return code, notices

    def may_drop_flush(self) -> bool:
        """With stored tests and no sign of an interactor, nobody awaits the output."""
        folder = str(self.problem.folder)
        return (
            self.problem.stored
            and not self.problem.settings.interactive
            and not self.disk.has_file(folder, "interactor.py")
            and bool(self.disk.entries(str(self.problem.folder / "tests"), "*.in"))
        )


def _survived(stage: str, error: Exception) -> str:
    """What to tell the user about a stage's crash."""
    text = f"{stage} hit a bug: {error!r}"
    if raises_bugs():
        raise RuntimeError(text) from error
    return text
