from unittest import mock

import jinja2
import pytest


@pytest.fixture(autouse=True, scope="module")
def compile_each_template_once():
    """Compiling the templates takes longer than all the rest of a small bundle."""
    real, compiled = jinja2.Environment.compile, {}

    def remembered(environment, *template):
        if template not in compiled:
            compiled[template] = real(environment, *template)
        return compiled[template]

    with mock.patch.object(jinja2.Environment, "compile", remembered):
        yield
