"""From a statement's bytes to its text, however it was saved."""

import codecs
import re

from ojpack.workspace.files import detect_encoding, unify_newlines

# The most that a statement may take, in a file, a download or a request.
SIZE_LIMIT = 16 << 20

_PLAIN = {
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f"), " "),
    ord("\ufeff"): "",
}


def decode_statement(data: bytes, charset: str | None = None) -> str:
    """Text with LF line ends and plain spaces. `charset` is what a server declared."""
    encoding = detect_encoding(data)
    if encoding == "utf-8" and data.count(0) > len(data) // 50:
        # Cyrillic in UTF-16 has few zero bytes: those of its spaces and digits.
        big_endian = data[0::2].count(0) > data[1::2].count(0)
        encoding = "utf-16-be" if big_endian else "utf-16-le"
    text = data.decode(encoding, "replace")
    # A page often keeps its old declaration when it is saved again, so that counts
    # only if the bytes are mostly not UTF-8.
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if encoding == "utf-8" and broken * 2 > len(text) - _ascii_length(text):
        text = data.decode(_legacy_encoding(data, charset), "replace")
    return unify_newlines(text).translate(_PLAIN)


def _ascii_length(text: str) -> int:
    return len(text.encode("ascii", "ignore"))


def _legacy_encoding(data: bytes, charset: str | None) -> str:
    found = re.search(rb"""charset=["']?([\w-]{1,20})""", data[:4096], re.IGNORECASE)
    declared = charset or (found[1].decode() if found else "utf-8")
    try:
        if not codecs.lookup(declared).name.startswith(("utf", "ascii")):
            b"\xff".decode(declared, "replace")
            return declared
    except (LookupError, ValueError):
        pass
    # Accented letters stand among plain ones; Cyrillic ones make whole words.
    accented = re.search(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][a-z]", data)
    cyrillic = re.search(rb"[\xc0-\xff]{3}", data)
    return "cp1252" if accented and not cyrillic else "cp1251"


def unwrap_web_archive(data: bytes) -> tuple[bytes, str | None]:
    """The page and its URL from a browser's single-file MHTML; else `data` itself."""
    if not re.match(rb"(From|MIME-Version): .{0,2000}multipart/related", data, re.S):
        return data, None
    from email import message_from_bytes

    for part in message_from_bytes(data).walk():
        page = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(page, bytes):
            return page, str(part.get("Content-Location", "")) or None
    return data, None
