"""`debug(...)` leaves the submission, however it was imported."""

import pytest
from tests.bundling import bundle_file, run_alone

LOUD = "print('evaluated')"
TRY = "try:\n    from ojlib import debug\nexcept"


@pytest.mark.parametrize(
    "main",
    [
        f"from ojlib import debug\ndebug({LOUD})",
        f"from ojlib.debug import debug as show\nshow({LOUD})",
        f"import ojlib\nojlib.debug({LOUD})",
        f"from ojlib import *\ndebug({LOUD})",
        f"from prelude import *\ndebug({LOUD})",
        f"import prelude\nprelude.debug({LOUD})",
        f"def f():\n    from ojlib import debug\n    debug({LOUD})\nf()",
        f"from ojlib import debug\nfor i in 'a':\n    debug(\n{LOUD})\n    debug(i)",
        f"from ojlib import debug\nif 1: debug({LOUD}); debug(debug({LOUD}))",
        f"from ojlib import debug\nassert [debug({LOUD})] == [None]",
        f"from ojlib.all import *\ndebug({LOUD})",
        f"from ojlib import debug\nshow = debug\nshow({LOUD})",
        f"{TRY} ImportError:\n    def debug(*a): pass\ndebug({LOUD})",
        f"{TRY} Exception:\n    debug = lambda *a: None\ndebug({LOUD})",
        f"{TRY}:\n    debug = print\ndef f(): debug({LOUD})\nf()",
    ],
)
@pytest.mark.parametrize("form", ["flat", "embedded"])
def test_calls_go_with_their_arguments(write_tree, main, form):
    files = {
        "prelude.py": "from ojlib import debug\n",
        "main.py": f"{main}\nprint(1)\n",
    }
    text = bundle_file(write_tree(files) / "main.py", form=form).text
    assert run_alone(text) == "1\n"
    assert form == "embedded" or "debug" not in text or "show = debug" in text


@pytest.mark.parametrize(
    ("main", "why"),
    [
        (
            "if dir: from ojlib import debug\nelse: debug = id\ndebug(1)",
            "also hold",
        ),
        ("from ojlib import debug\ndebug = debug if 1 else id\ndebug(1)", "also hold"),
        ("from ojlib import debug\n\nlist(map(debug, 'ab'))", "direct calls"),
    ],
)
def test_a_use_that_stays_is_warned_of(write_tree, main, why):
    notices = bundle_file(write_tree({"main.py": main}) / "main.py").notices
    assert any(n.kind == "warning" and n.line == 3 and why in n.text for n in notices)


def test_the_users_own_debug_stays(write_tree):
    files = {
        "mine.py": "def debug(x):\n    print(x)\n",
        "main.py": "import ojlib\nfrom mine import debug\ndebug(1)\n"
        "def f(debug):\n    debug(2)\nf(print)\n",
    }
    assert run_alone(bundle_file(write_tree(files) / "main.py").text) == "1\n2\n"


def test_kept_calls_learn_their_place_and_text(write_tree):
    main = "from ojlib import debug\nb = 1\ndebug(b +\n  1, *[2],)\n"
    main += "debug(x for x in 'a')\n"
    made = bundle_file(write_tree({"main.py": main}) / "main.py", keep_debug=True)
    assert '_site=("main.py", 3, ("b + 1", "*[2]"))' in made.text
    assert (made.form, run_alone(made.text)) == ("flat", "")
