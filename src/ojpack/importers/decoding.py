"""From a statement's bytes to its text, however it was saved."""

import re

from ojpack.workspace.files import detect_encoding, unify_newlines

# The most that a statement may take, in a file, a download or a request.
SIZE_LIMIT = 16 << 20

# What a statement that declares no other charset may be in, besides Unicode.
_UNDECLARED = ["cp1251", "cp1252", "utf_16_le", "utf_16_be"]
_PLAIN = {
    **dict.fromkeys(map(ord, "\xa0\u2007\u2009\u202f"), " "),
    ord("\ufeff"): "",
}


def decode_statement(data: bytes, charset: str | None = None) -> str:
    """Text with LF line ends and plain spaces. `charset` is what a server declared."""
    return unify_newlines(_decode(data, charset)).translate(_PLAIN)


def _decode(data: bytes, charset: str | None) -> str:
    # A page keeps its old declaration when it is saved again, so Unicode goes first.
    if _is_sound(text := data.decode(detect_encoding(data), errors="replace")):
        return text
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding, iana_name

    declared = iana_name(charset or any_specified_encoding(data) or "utf-8", False)
    choices = _UNDECLARED if declared.startswith(("utf", "ascii")) else [declared]
    match = from_bytes(data, cp_isolation=choices, chunk_size=1 << 14).best()
    return str(match) if match else data.decode(errors="replace")


def _is_sound(text: str) -> bool:
    """A stray byte spoils one letter; a wrong encoding, nearly all beyond ASCII."""
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    has_few_zeros = text.count("\0") <= len(text) // 50
    return has_few_zeros and 2 * text.count("\ufffd") <= beyond_ascii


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
