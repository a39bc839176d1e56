import json

import pytest
from tests.bundling import bundle_file, run_alone

from ojpack.errors import OjpackError

SOLUTION = "solvers/a/solution.py"
FILES = {
    "solvers/a/problem.toml": 'title = "A + B"\nurl = "http://judge/a"\n'
    "time_limit = 2\n",
    "solvers/helper.py": "TEXT = '{{ 7 * 7 }} {% if %} \\\\ ' + \"'''\"\n",
    SOLUTION: "from helper import TEXT\nprint(TEXT)\n",
}
OUTPUT = "{{ 7 * 7 }} {% if %} \\ '''\n"
SECTIONS = "{% for section in sections %}\n{{ section.source }}\n{% endfor %}\n"


@pytest.mark.parametrize("form", ["flat", "embedded"])
def test_the_header_names_the_problem_and_source_stays_data(workspace, form):
    text = bundle_file(workspace(FILES) / SOLUTION, form=form).text
    assert text.startswith("# A + B\n# http://judge/a\n# Limits: 2 s, 64 MiB\n")
    assert run_alone(text) == OUTPUT


@pytest.mark.parametrize(
    "title",
    ["x\nprint(0)", "x\rprint(0)", "coding: rot13", "fmt: off", "\0\x1b[2J\u2028"],
)
def test_a_title_stays_a_comment(workspace, title):
    files = {**FILES, "solvers/a/problem.toml": f"title = {json.dumps(title)}\n"}
    made = bundle_file(workspace(files) / SOLUTION)
    assert run_alone(made.text) == OUTPUT
    assert made.text.split("\n")[0].isprintable() and "print(TEXT)" in made.text


def test_a_workspace_overrides_a_template_by_name(workspace):
    files = {**FILES, "templates/header.py.j2": "# {{ problem.name }} by me\r\n"}
    assert bundle_file(workspace(files) / SOLUTION).text.startswith("# a by me\n")


def test_a_template_may_indent_the_code_and_keep_the_map(workspace):
    template = (
        "if True:\n{% filter indent(first=true) %}\n" + SECTIONS + "{% endfilter %}"
    )
    made = bundle_file(
        workspace({**FILES, "templates/flat.py.j2": template}) / SOLUTION
    )
    assert run_alone(made.text) == OUTPUT
    assert made.source_map.lines[-1].line == 2


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("\n{{ nothing }}", "flat.py.j2:2: bad template: 'nothing' is undefined"),
        ("\n\n{% if %}", "flat.py.j2:3: bad template"),
        ("{{ 1 / 0 }}", "flat.py.j2:1: bad template: division by zero"),
        ("{% include 'gone' %}", "there is no template 'gone'"),
        (
            "# nothing",
            "flat.py.j2: the template leaves out or changes the code of helper",
        ),
        (
            SECTIONS + "def (",
            "flat.py.j2: the template makes a bundle with a syntax error",
        ),
        (SECTIONS + "import numpy", "flat.py.j2: the bundle would import 'numpy'"),
        (b"\xff\xff\xff", "flat.py.j2: not UTF-8"),
    ],
)
def test_a_bad_template_is_explained(workspace, template, message):
    with pytest.raises(OjpackError) as refusal:
        bundle_file(workspace({**FILES, "templates/flat.py.j2": template}) / SOLUTION)
    assert message in str(refusal.value)
