"""The name that an imported problem gets."""

import re

from ojpack.importers.statement import Statement
from ojpack.workspace.addresses import identify
from ojpack.workspace.scaffold.names import slug


def problem_name(statement: Statement, given: str | None, source_name: str) -> str:
    """By `--name`, else by its place on its judge, its title, or its file's name."""
    address = statement.address or identify(statement.url)
    title = statement.title or ""
    if statement.contest is None:
        placed = address and f"{address.judge} {address.key}"
        return given if given is not None else _first_slug(placed, title, source_name)
    contest = address and address.contest and f"{address.judge} {address.contest}"
    group = _first_slug(contest, statement.contest, source_name, "contest")
    # The letter that contestants know it by comes before any number in its URL.
    letter = re.match(r"([A-Z][a-z]?\d?|\d{1,5})(?:\.| -) ", title)
    place = address and (address.place or address.key)
    member = _first_slug(letter and letter[1], place, title)
    return f"{group if given is None else given.rstrip('/')}/{member}"


def _first_slug(*texts: str | None) -> str:
    return next(filter(None, (slug(text) for text in texts if text)), "problem")
