"""Each format, recognised by content, however it was saved."""

import json
import quopri
from pathlib import Path

import pytest

from ojpack.errors import OjpackError
from ojpack.importers.naming import problem_name
from ojpack.importers.settings import settings_of
from ojpack.importers.sources import read_source

FIXTURES = Path(__file__).with_name("fixtures")
TIMUS = "https://acm.timus.ru/problem.aspx?space=1&num="


def expect(name, samples, **settings):
    return name, samples, settings


EXPECTED = {
    "timus.html": [
        expect(
            "timus_9001",
            [("1\n5\n", "2 3\n"), ("0\n", "нет пар\n")],
            title="9001. Пары & суммы",
            url=f"{TIMUS}9001",
            judge="timus",
            time_limit=1.5,
            memory_limit=64,
            multiple_answers=True,
        )
    ],
    "timus_ru.txt": [
        expect(
            "timus_9002",
            [("3\n1 2 3\n", "6\n")],
            title="9002. Сумма ряда",
            url=f"{TIMUS}9002",
            judge="timus",
            time_limit=0.25,
            memory_limit=16,
        )
    ],
    "timus_en.txt": [
        expect(
            "timus_9003",
            [("2\n4 5\n", "4\n9\n")],
            title="9003. Running Sums",
            url=f"{TIMUS}9003",
            judge="timus",
            time_limit=2,
            memory_limit=64,
            multiple_answers=True,
        )
    ],
    "codeforces.html": [
        expect(
            "codeforces_9100b1",
            [("2\n<b> &\n", "  ^\nYES\n"), ("1\n\na  b\n", "NO\n")],
            title="B1. Arrows",
            url="https://codeforces.com/contest/9100/problem/B1",
            judge="codeforces",
            time_limit=2.5,
            memory_limit=2048,
            input_file="arrows.in",
            ignore_case=True,
        )
    ],
    "contest.html": [
        expect(
            "учебный_раунд_1/a",
            [("1\n", "1\n")],
            title="A. Эхо",
            judge="codeforces",
            time_limit=0.5,
            memory_limit=256,
        ),
        expect(
            "учебный_раунд_1/b",
            [("да\n\nда\n", "? 1\n")],
            title="B. Угадайка",
            judge="codeforces",
            time_limit=1,
            memory_limit=64,
            interactive=True,
        ),
    ],
    "atcoder.html": [
        expect(
            "atcoder_abc999_c",
            [("3\n", "1.5\n")],
            title="C - Halves",
            url="https://atcoder.jp/contests/abc999/tasks/abc999_c",
            judge="atcoder",
            time_limit=2,
            memory_limit=1024,
            tolerance=1e-6,
        )
    ],
    "cses.html": [
        expect(
            "cses_9004",
            [("4\n", "8\n")],
            title="Twice",
            url="https://cses.fi/problemset/task/9004/",
            judge="cses",
            time_limit=1,
            memory_limit=512,
        )
    ],
    "vjudge.json": [
        expect("saved", [("3\n", "1 2\n"), ("", "0 < 1\n")], multiple_answers=True)
    ],
    "companion.json": [
        expect(
            "codeforces_900100d",
            [(" a b  \n", "  \n#\n")],
            title="D. Рамка",
            url="https://codeforces.com/gym/900100/problem/D",
            judge="codeforces",
            time_limit=1.5,
            memory_limit=256,
            output_file="frame.out",
        )
    ],
}

SAVINGS = {
    "clean": lambda text: text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "utf-16-le-unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1251": lambda text: text.encode("cp1251"),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "1251-and-no-break": lambda text: text.replace(" ", "\xa0").encode("cp1251"),
    "blank-lines-around": lambda text: f"\n\n{text}\n\n".encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "saved"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return [
            (
                problem_name(statement, None, path.name),
                [sample[:2] for sample in statement.samples],
                settings_of(statement)[0],
            )
            for statement in read_source(str(path))
        ]

    return read


def fixture(name):
    return (FIXTURES / name).read_text("utf-8")


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_format_saved_in_any_way(read, name, saving):
    assert read(SAVINGS[saving](fixture(name))) == EXPECTED[name]


@pytest.mark.parametrize("encoding", ["koi8-r", "utf-8"])
def test_a_declared_encoding_counts_unless_the_bytes_are_utf_8(read, encoding):
    page = fixture("timus.html").replace("utf-8", "koi8-r")
    assert read(page.encode(encoding)) == EXPECTED["timus.html"]


def test_accented_letters_are_not_taken_for_cyrillic(read):
    page = fixture("cses.html").replace("Twice", "Café")
    assert read(page.encode("cp1252"))[0][2]["title"] == "Café"


def test_a_single_file_web_archive(read):
    head = (
        "From: <Saved by Blink>\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        "Content-Location: https://codeforces.com/contest/9200/problems\n\n"
    )
    page = quopri.encodestring(fixture("contest.html").encode())
    problems = read(head.encode() + page + b"\n--b--\n")
    assert [p[0] for p in problems] == ["codeforces_9200/a", "codeforces_9200/b"]
    assert problems[1][1] == EXPECTED["contest.html"][1][1]


def test_the_address_that_a_browser_notes_in_a_saved_page(read):
    note = "<!-- saved from url=(0040)https://codeforces.com/gym/900200/problems -->"
    assert read(note + fixture("contest.html"))[0][0] == "codeforces_900200/a"


def test_a_timus_table_of_one_column(read):
    rows = "".join(
        f"<tr><th>{label}</th></tr><tr><td><pre>{text}</pre></td></tr>"
        for label, text in [("input", "a"), ("output", "b")] * 2
    )
    page = f'<div id="problem_text"><table class="sample">{rows}</table></div>'
    assert read(page)[0][1] == [("a\n", "b\n")] * 2


def test_an_atcoder_contest_for_printing_and_a_page_in_japanese_only(read):
    task = fixture("atcoder.html").partition("<body>")[2].partition("</body>")[0]
    japanese = task.replace("C - ", "D - ").replace("Sample ", "")
    problems = read(f"<title>Practice</title>{task}{japanese}")
    assert [problem[:2] for problem in problems] == [
        ("practice/c", [("3\n", "1.5\n")]),
        ("practice/d", [("3\n", "1.5\n")]),
    ]


@pytest.mark.parametrize(
    "markup",
    [
        "1<br>\n2<br>\n",
        "\n  <div>1</div>\n  <div>2<br></div>\n",
        "<ol><li><span>1</span></li><li><span>2</span>&nbsp;</li></ol>",
        "<code>1\n<b>2</b>\n\n</code>",
    ],
)
def test_markup_inside_a_sample_is_not_data(read, markup):
    page = f'<div class="sample-test"><pre>{markup}</pre><pre>3</pre></div>'
    assert read(page)[0][1] == [("1\n2\n", "3\n")]


def payload(**changes):
    return json.dumps({**json.loads(fixture("companion.json")), **changes})


def test_impossible_values_are_left_out(read):
    files = {"type": "file", "fileName": "../up.txt"}
    settings = read(payload(timeLimit=1e11, memoryLimit=-1, output=files))[0][2]
    assert set(settings) == {"title", "url", "judge"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("Dear diary", "not a statement"),
        ("Time limit: 1 s\nSome other judge", "not a statement"),
        (bytes(range(256)) * 4, "not a statement"),
        ("<html><p>News</p></html>", "found no Timus"),
        ("<html><title>Just a moment...</title>", "challenge page"),
        ('<form><input type="password"></form>', "login page"),
        ('<div class="sample-test"><pre>1</pre>', "no output"),
        ("<div>" * 100_000, "nested more than"),
        ("[" * 100_000, "nested too deeply"),
        ('{"name": "a",\n"tests": [', "saved:2: bad JSON"),
        ("```\n" + fixture("vjudge.json"), "saved:1: bad JSON"),
        ("{}", "needs a `name`"),
        ("[]", "1 to 500"),
        ('{"sections": [1]}', "sections"),
        ('{"sections": null}', "sections"),
        (payload(tests=[{"input": 1}]), "`input` can't be 1"),
        (payload(tests=[{"input": ""}]), "no `output`"),
        (payload(timeLimit="1s"), "`timeLimit` can't be"),
        (b"PK\3\4 cut short", "zip is damaged"),
        (b" " * (17 << 20), "larger than the limit"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_input_names_its_cause(read, data, cause):
    with pytest.raises(OjpackError, match=cause):
        read(data)
