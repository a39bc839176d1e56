"""What a problem's URL tells: its judge, its contest and its place there."""

import re
from typing import NamedTuple
from urllib.parse import unquote


class Address(NamedTuple):
    judge: str
    # Its name among all the judge's problems, such as "1283C" or "abc100_a".
    key: str
    contest: str | None = None
    place: str | None = None


_SITE = r"https?://(?:[\w-]+\.)*"
_CODEFORCES = rf"{_SITE}codeforces\.(?:com|ru|org|net|ml)/(?:group/\w+/)?"
_ATCODER = rf"{_SITE}atcoder\.jp/contests/(?P<contest>[\w-]+)/tasks"
_TIMUS = rf"{_SITE}timus\.ru/(?:problem|print)\.aspx\?"
_VJUDGE = rf"{_SITE}vjudge\.net/problem/"
_CONTEST = r"(?P<contest>\d+)"
_PLACE = r"(?P<place>\w+)"

# The judge, a pattern, and how its groups make the key.
_PATTERNS = (
    ("codeforces", rf"{_CODEFORCES}problemset/problem/{_CONTEST}/{_PLACE}", "{}{}"),
    (
        "codeforces",
        rf"{_CODEFORCES}(?:contest|gym)/{_CONTEST}/problem/{_PLACE}",
        "{}{}",
    ),
    ("codeforces", rf"{_VJUDGE}(?:codeforces|gym)-{_CONTEST}{_PLACE}", "{}{}"),
    ("atcoder", rf"{_ATCODER}/(\w+_{_PLACE})", "{1}"),
    ("atcoder", rf"{_VJUDGE}atcoder-(\w+)", "{}"),
    ("timus", rf"{_TIMUS}(?!.*space=(?!1\b)).*\bnum=(\d+)", "{}"),
    ("timus", rf"{_TIMUS}(?=.*space={_CONTEST}).*\bnum={_PLACE}", "{}_{}"),
    ("timus", rf"{_VJUDGE}ural-(\d+)", "{}"),
    ("cses", rf"{_SITE}cses\.fi/\w+/task/(\d{{4,}})", "{}"),
    ("cses", rf"{_SITE}cses\.fi/{_CONTEST}/task/{_PLACE}", "{}{}"),
    ("cses", rf"{_VJUDGE}cses-(\d+)", "{}"),
    ("kattis", rf"{_SITE}kattis\.com/(?:.*/)?problems/([\w.]+)", "{}"),
    ("kattis", rf"{_VJUDGE}kattis-([\w.]+)", "{}"),
)
LONGEST_URL = 2000


def identify(url: str | None) -> Address | None:
    text = unquote((url or "")[:LONGEST_URL])
    for judge, pattern, key in _PATTERNS:
        if found := re.match(pattern, text, re.IGNORECASE):
            named = found.groupdict()
            return Address(
                judge,
                key.format(*found.groups()),
                named.get("contest"),
                named.get("place"),
            )
    return None


def page_with_statements(url: str) -> str:
    """For a contest's front page, the page that has all its problems."""
    if found := re.fullmatch(rf"({_CODEFORCES}(?:contest|gym)/\d+)/?(\?.*)?", url):
        return f"{found[1]}/problems{found[2] or ''}"
    if found := re.fullmatch(
        rf"({_SITE}atcoder\.jp/contests/[\w-]+)(/|/tasks/?)?", url
    ):
        return f"{found[1]}/tasks_print"
    return url
