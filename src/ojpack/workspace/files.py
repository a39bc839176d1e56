"""Reading text as people save it, and writing files whole or not at all."""

import json
import os
import stat
from contextlib import suppress
from pathlib import Path

from ojpack.errors import OjpackError


def detect_encoding(data: bytes) -> str:
    """UTF-8, -16 or -32, by the byte-order mark or the zero bytes of ASCII."""
    encoding = json.detect_encoding(data)
    # Unlike JSON, a text may start with any letter, but it ends with a line end.
    if encoding == "utf-8" and len(data) % 2 == 0:
        return json.detect_encoding(data[-2:])
    return encoding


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
    """Replace a file in one step, making its folder. Text is UTF-8 with LF.

    A link, a pipe or a device is written through, and stays what it is.
    """
    data = content.encode() if isinstance(content, str) else content
    try:
        if _is_replaceable(path):
            _replace(Path(os.path.realpath(path)) if path.is_symlink() else path, data)
        else:
            with open(path, "wb") as file:
                file.write(data)
    except OSError as error:
        raise OjpackError(
            f"can't write the file: {error.strerror}",
            "Check that its folder is writable, has room, and that no program has the "
            "file locked.",
            path,
        ) from error


def _is_replaceable(path: Path) -> bool:
    try:
        status = os.stat(path)
    except FileNotFoundError:
        return True
    # /dev/stdout leads to a plain file when the output is redirected to one.
    is_stream = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    return stat.S_ISREG(status.st_mode) and status.st_nlink <= 1 and not is_stream


def _replace(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name:.50}.{os.urandom(4).hex()}.tmp")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        partial.write_bytes(data)
        with suppress(OSError):  # a new file, or a disk that has no modes
            partial.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
        os.replace(partial, path)
    finally:
        partial.unlink(missing_ok=True)
