"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import os
from pathlib import Path

from ojpack.errors import OjpackError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def detect_encoding(data: bytes) -> str:
    """The Unicode encoding of `data`, by its byte-order mark or its zero bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:512]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if len(data) % 2 == 0 and max(even, odd) * 4 > len(head):
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def unify_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_text(data: bytes) -> str:
    """UTF-8, -16 or -32 as text with LF line ends. Raises UnicodeDecodeError."""
    return unify_newlines(data.decode(detect_encoding(data)))


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    """A file's bytes. One larger than `limit` is refused without being read."""
    try:
        with open(path, "rb") as file:
            if limit is not None and os.fstat(file.fileno()).st_size > limit:
                raise OjpackError(
                    f"the file is larger than the limit of {limit:,} bytes",
                    "Check that it is the right file, or make it smaller.",
                    path,
                )
            return file.read()
    except OSError as error:
        raise OjpackError(
            f"can't read the file: {error.strerror}",
            "Check its name and its permissions.",
            path,
        ) from error


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, making its folder. Text is UTF-8 with LF."""
    data = content.encode() if isinstance(content, str) else content
    partial = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            os.replace(partial, path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OjpackError(
            f"can't write the file: {error.strerror}",
            "Check that its folder is writable and that no program has it locked.",
            path,
        ) from error
