"""The page on which a problem is submitted by hand."""

import re

_HOST = r"https?://(?:[\w-]+\.)*"
_CODEFORCES = rf"({_HOST}codeforces\.(?:com|ru))"
# A problem's address, and that of its form.
_FORMS = (
    (
        rf"{_CODEFORCES}(/(?:group/\w+/)?(?:contest|gym)/\d+)/problem/(\w+)",
        r"\1\2/submit/\3",
    ),
    (rf"{_CODEFORCES}/problemset/problem/(\d+)/(\w+)", r"\1/contest/\2/submit/\3"),
    (
        rf"({_HOST}atcoder\.jp/contests/[\w-]+)/tasks/(\w+)",
        r"\1/submit?taskScreenName=\2",
    ),
    (rf"({_HOST}timus\.ru)/problem\.aspx(\?[\w=&]+)", r"\1/submit.aspx\2"),
    (rf"({_HOST}cses\.fi/\w+)/task/(\w+)", r"\1/submit/\2/"),
)


def submit_page(url: str | None) -> str | None:
    """The judge's form, or else the problem's own page. None if it is no web page."""
    # A browser would open a file or start a program for any other kind of address.
    if not (url and url.isprintable() and re.fullmatch(r"(?i)https?://\S+", url)):
        return None
    forms = (
        m.expand(form) for pattern, form in _FORMS if (m := re.match(pattern, url))
    )
    return next(forms, url)
