"""AtCoder: a task's page, or a contest's page of tasks for printing."""

import re

from ojpack.importers.limits import find_mebibytes, find_seconds
from ojpack.importers.markup import Node, paired_samples, prose_of, text_of
from ojpack.importers.statement import Statement, one_line

_SAMPLE_HEADING = re.compile(r"sample (?:in|out)put|[入出]力例", re.IGNORECASE)


def read_atcoder(page: Node, url: str | None) -> list[Statement]:
    tasks = [_read_task(body) for body in page.css("#task-statement")]
    if len(tasks) == 1:
        return [tasks[0]._replace(url=url)]
    found = re.search(r"/contests/([\w-]+)", url or "")
    contest = f"AtCoder {found[1]}" if found else text_of(page.css_first("title"))
    return [task._replace(contest=contest) for task in tasks]


def _read_task(body: Node) -> Statement:
    around = body.parent or body
    heading = around.css_first(".h2, h2")
    # The heading's own text, without its "Editorial" button.
    title = one_line(heading.text(deep=False)) if heading else ""
    lines = map(text_of, around.css("p"))
    limits = next((t for t in lines if re.match("(?i)time limit|実行時間制限", t)), "")
    # Each sample stands once in each language.
    versions = [*body.css(".lang-en"), *body.css(".lang-ja"), body]
    version = next((v for v in versions if _sample_blocks(v)), versions[0])
    return Statement(
        samples=paired_samples(_sample_blocks(version)),
        title=title or None,
        judge="atcoder",
        time_limit=find_seconds(limits),
        memory_limit=find_mebibytes(limits),
        prose=prose_of(version),
    )


def _sample_blocks(version: Node) -> list[Node]:
    """The first `pre` under each sample's heading; others are formats or notes."""
    blocks, wanted = [], False
    for node in version.css("h3, pre"):
        if node.tag == "h3":
            wanted = bool(_SAMPLE_HEADING.match(text_of(node)))
        elif wanted:
            blocks.append(node)
            wanted = False
    return blocks
