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

    def is_same_problem(self, other: "Address") -> bool:
        return (self.judge, self.key.lower()) == (other.judge, other.key.lower())


_SITE = r"https?://(?:[\w-]+\.)*"
_CODEFORCES = (
    rf"{_SITE}(?:codeforces\.(?:com|ru|org|net|ml)|codeforc\.es)/"
    r"(?:group/\w+/|edu/course/[\w/]+?/practice/)?"
)
_ATCODER = rf"{_SITE}atcoder\.jp/contests/(?P<contest>[\w-]+)/tasks"
_TIMUS = rf"{_SITE}timus\.(?:ru|online)/(?:problem|print)\.aspx\?"
_VJUDGE = rf"{_SITE}vjudge\.(?:net|net\.cn|csgrandeur\.cn)/problem/"
_CONTEST = r"(?P<contest>\d+)"
_PLACE = r"(?P<place>\w+)"

# The judge, a pattern, and how its groups make the key.
_PATTERNS = (
    (
        "codeforces",
        rf"{_CODEFORCES}problemset/(?:gym)?problem/{_CONTEST}/{_PLACE}",
        "{}{}",
    ),
    (
        "codeforces",
        rf"{_CODEFORCES}problemsets/acmsguru/problem/\d+/(\d+)",
        "acmsguru_{}",
    ),
    ("codeforces", rf"{_VJUDGE}sgu-(\d+)", "acmsguru_{}"),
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
    ("library_checker", rf"{_SITE}judge\.yosupo\.jp/problem/(\w+)", "{}"),
    ("library_checker", rf"{_VJUDGE}yosupo-(\w+)", "{}"),
    ("dmoj", rf"{_SITE}dmoj\.ca/problem/(\w+)", "{}"),
    ("dmoj", rf"{_VJUDGE}dmoj-(\w+)", "{}"),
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


def own_page(url: str | None, title: str | None) -> str | None:
    """For a problem that came from a contest's page of all problems, its own URL."""
    pattern = rf"({_CODEFORCES}(?:contest|gym)/\d+)/problems/?(?:[?#].*)?"
    contest = re.fullmatch(pattern, (url or "")[:LONGEST_URL], re.IGNORECASE)
    place = re.match(r"([A-Za-z0-9]{1,3})(?:\.| -) ", title or "")
    return f"{contest[1]}/problem/{place[1]}" if contest and place else url


def page_with_statements(url: str) -> str:
    """For a contest's front page, the page that has all its problems."""
    if found := re.fullmatch(rf"({_CODEFORCES}(?:contest|gym)/\d+)/?(\?.*)?", url):
        return f"{found[1]}/problems{found[2] or ''}"
    if found := re.fullmatch(
        rf"({_SITE}atcoder\.jp/contests/[\w-]+)(/|/tasks/?)?", url
    ):
        return f"{found[1]}/tasks_print"
    return url
