"""The linter's findings, as `test` and `copy` show them."""

from ojpack.bundler.options import Bundle
from ojpack.cli.messages import tell


def tell_findings(bundle: Bundle) -> None:
    for finding in bundle.findings:
        tell("warning", finding)
