"""`ojpack new`."""

from pathlib import Path

import click

from ojpack.cli.messages import say
from ojpack.errors import shown_path


@click.command("new")
@click.argument("name")
def command(name: str) -> None:
    """Make a problem from the skeleton in templates/problem/.

    \b
    Examples:
      ojpack new two_sum
      ojpack new round_900/a
    """
    from ojpack.workspace.scaffold.problems import new_problem
    from ojpack.workspace.workspace import require_workspace

    workspace = require_workspace(Path.cwd())
    folder = new_problem(workspace, name)
    target = folder.relative_to(workspace.solvers).as_posix()
    say(f"Made {shown_path(folder)}")
    say(f"  Write its solution.py, and store a test with `ojpack add {target}`.")
