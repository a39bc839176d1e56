"""Statements whose markup or labels are not the usual ones."""

import html
import json

import pytest

from ojpack.importers.look_alikes import look_alike_warnings
from ojpack.importers.settings import settings_of
from ojpack.importers.sources import read_source


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "page").write_text(text, "utf-8")
        return read_source(str(tmp_path / "page"))

    return read


def samples(statement):
    return [text.strip() for sample in statement.samples for text in sample[:2]]


def atcoder(body, letter="A"):
    return (
        f'<div><span class="h2">{letter} - Demo</span><p>Time Limit: 2 sec</p>'
        f'<div id="task-statement">{body}</div></div>'
    )


def headed(*headings, tag="h3", start=1):
    blocks = enumerate(headings, start)
    return "".join(f"<{tag}>{text}</{tag}><pre>{n}</pre>" for n, text in blocks)


def codeforces(legend, between="", letter="A"):
    pair = (
        '<div class="input"><pre>{}</pre></div><div class="output"><pre>{}</pre></div>'
    )
    return (
        f'<div class="problem-statement"><div class="header"><div class="title">'
        f'{letter}. Demo</div></div><div>{legend}</div><div class="sample-test">'
        f"{pair.format(1, 2)}{between}{pair.format(3, 4)}</div></div>"
    )


def timus(words, output="2"):
    return (
        f'<h2 class="problem_title">9001. Demo</h2><div id="problem_text">{words}'
        f'<table class="sample"><tr><td><pre>1</pre><td><pre>{output}</pre></table>'
    )


ENGLISH = ["Sample Input 1", "Sample Output 1"]
JAPANESE = ["入力例 1", "出力例 1"]
CSES = "<p>Input:</p><pre>{}</pre><p>Output:</p><pre>{}</pre>"
UNBALANCED = {
    "atcoder": atcoder(headed(*ENGLISH) + "</div>" + headed(*ENGLISH, start=3)),
    "atcoder-in-two-languages": atcoder(
        "".join(
            f'<span class="lang-{code}">{headed(*words)}</div>'
            f"{headed(*words, start=3)}</span>"
            for code, words in (("ja", JAPANESE), ("en", ENGLISH))
        )
    ),
    "atcoder-unclosed": atcoder("<div><div>" + headed(*ENGLISH * 2))
    + atcoder(headed(*ENGLISH * 2), "B"),
    "codeforces-legend": codeforces("Story.</div></div>"),
    "codeforces-samples": codeforces("", "</div></div>"),
    "codeforces-unclosed": codeforces("<div><div>") + codeforces("", letter="B"),
    "cses": '<div><ul class="task-constraints"></ul>'
    f"{CSES.format(1, 2)}</div>{CSES.format(3, 4)}</div>",
}


@pytest.mark.parametrize("name", UNBALANCED)
def test_a_div_too_many_or_too_few_loses_no_sample(read, name):
    statements = read(UNBALANCED[name])
    assert len(statements) == 1 + name.endswith("unclosed")
    assert all(samples(s) == ["1", "2", "3", "4"] for s in statements)


@pytest.mark.parametrize("page", [atcoder, codeforces, timus])
@pytest.mark.parametrize(
    ("words", "setting"),
    [
        ("Give the mean with at least 5 digits after the decimal point.", 1e-5),
        ("絶対誤差または相対誤差が <var>10^{-6}</var> 以下なら正解とする。", 1e-6),
        ("Print it with an error of at most 10<sup>&minus;4</sup>.", 1e-4),
        ("Print YES (case-insensitive) for an odd number.", "ignore_case"),
        ("</div></div>Find any divisor of n that is below 100.", "multiple_answers"),
        ("Если решений несколько, можно выбрать любое.", "multiple_answers"),
        ("Print either YES or NO.", None),
    ],
)
def test_the_wording_reaches_the_settings(read, page, words, setting):
    settings, _ = settings_of(*read(page(f"<h3>Output</h3><p>{words}</p>")))
    keys = settings.keys() & {"tolerance", "ignore_case", "multiple_answers"}
    assert [settings["tolerance"] if k == "tolerance" else k for k in keys] == (
        [setting] if setting else []
    )


@pytest.mark.parametrize(
    "body",
    [
        "<h3>入出力例</h3>" + headed("入力例 1", "入力例 1 に対する出力例", tag="h4"),
        "<h3>入力</h3><pre>N</pre><h3>入出力例</h3>" + headed("入力", "出力", tag="h4"),
        "<h3>Input</h3><pre>N</pre><h3>Examples</h3>" + headed("Input 1", "Output 1"),
        headed("入力例１", "出力例１", tag="h2"),
        headed("Input Example #1", "Output Example #1", tag="h5"),
        headed("Sample Input", "Output for the Sample Input"),
    ],
)
def test_the_headings_of_old_atcoder_pages(read, body):
    assert samples(*read(atcoder(body))) == ["1", "2"]


@pytest.mark.parametrize(
    "cells",
    [
        "input:\t\n{}\noutput\n{}\n",
        "Input :\n{}\nOutput :\n{}\n",
        "Sample input #1\n{}\nSample output #1\n{}\n",
        "исходные данные:\n{}\nрезультат:\n{}\n",
        "Ввод\n{}\nВывод\n{}\n",
        "input: {}\noutput: {}\n",
    ],
)
def test_labels_in_copied_text_are_not_data(read, cells):
    story = "Input:\nThe only line has a number.\nOutput\nPrint YES or NO."
    table = f"{cells.format(7, 'YES')}\n{cells.format(5, 'NO')}"
    (statement,) = read(f"9002. Demo\nTime limit: 1 second\n{story}\nSamples\n{table}")
    assert samples(statement) == ["7", "YES", "5", "NO"]


@pytest.mark.parametrize(
    ("markup", "named"),
    [
        ("2&ndash;1", "U+2013 EN DASH"),
        ("&minus;1", "MINUS SIGN"),
        ("it&rsquo;s", "QUOTATION MARK"),
        ("1&#x200b;0", "ZERO WIDTH SPACE"),
        ("２", "FULLWIDTH DIGIT TWO"),
        ("да &mdash; нет", "EM DASH"),
    ],
)
def test_a_look_alike_in_a_sample_is_named(read, markup, named):
    (statement,) = read(timus("", markup))
    assert samples(statement) == ["1", html.unescape(markup)]
    assert [named in text for text in look_alike_warnings(statement.samples)] == [True]


def test_companion_s_regex_input_is_standard_input_with_a_note(read):
    stream = {"type": "regex", "pattern": "pies_.*input[.]txt"}
    (statement,) = read(json.dumps({"name": "A", "tests": [], "input": stream}))
    assert statement.input_file is None
    assert "pies_.*input[.]txt" in statement.notes[0]


@pytest.mark.parametrize("stray", [b"\xff", b"\xd0", b"\x96", b"\0"])
@pytest.mark.parametrize("declared", ["", '<meta charset="windows-1251">'])
def test_a_stray_byte_spoils_no_other_letter(tmp_path, stray, declared):
    page = (declared + timus("STRAY", "да")).encode().replace(b"STRAY", stray)
    (tmp_path / "page").write_bytes(page)
    assert samples(*read_source(str(tmp_path / "page"))) == ["1", "да"]


@pytest.mark.parametrize("page", [atcoder, codeforces, timus])
def test_a_paragraph_starts_a_sentence_and_a_formula_does_not(read, page):
    words = (
        "<div>256 megabytes</div><p>Find any divisor.</p>"
        r"<p>It is accepted if</p><div>$|a - b| \le 10^{-4}$</div>"
    )
    settings, _ = settings_of(*read(page(words)))
    assert (settings["multiple_answers"], settings["tolerance"]) == (True, 1e-4)
