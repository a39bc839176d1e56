import pytest

from ojpack.importers.limits import find_mebibytes, find_seconds


@pytest.mark.parametrize(
    ("text", "seconds", "mebibytes"),
    [
        ("Time limit: 0.5 second Memory limit: 64 MB", 0.5, 64),
        ("Time Limit: 5.25 sec / Memory Limit: 976 MiB", 5.25, 976),
        ("1,5 секунды, 256 мегабайт", 1.5, 256),
        ("500 мс 65 536 КБ", 0.5, 64),
        ("2,000 ms 1,024 MB", 2, 1024),
        ("250 milliseconds, 32768 kilobytes", 0.25, 32),
        ("1 minute 2 GB", 60, 2048),
        ("3s 1,5 ГБ", 3, 1536),
        ("実行時間制限: 2 秒 / メモリ制限: 1 GiB", 2, 1024),
        ("unknown", None, None),
    ],
)
def test_limits(text, seconds, mebibytes):
    assert (find_seconds(text), find_mebibytes(text)) == (seconds, mebibytes)
