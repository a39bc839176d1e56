"""The wheel of an installed distribution, made again from its files."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import Distribution
from pathlib import Path

from ojpack.errors import OjpackError
from ojpack.workspace.files import read_bytes

_FROM_THE_WHEEL = ("METADATA", "WHEEL", "entry_points.txt")


def repack_wheel(installed: Distribution) -> tuple[str, bytes]:
    """Its file name and its bytes."""
    stem = f"{installed.name}-{installed.version}"
    info = f"{stem}.dist-info"
    files = {
        file.as_posix(): read_bytes(Path(file.locate()))
        for file in installed.files or ()
        if file.parts[0] in ("ojpack", "ojlib", "ojpack-helpers.pth")
        and file.suffix != ".pyc"
        or file.parts[0] == info
        and (file.name in _FROM_THE_WHEEL or "licenses" in file.parts)
    }
    if "ojpack/__init__.py" not in files:
        raise OjpackError(
            "can't tell where this ojpack came from",
            "Name a git URL, a wheel or a folder with --from.",
        )
    record = ""
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=")
        record += f"{name},sha256={digest.decode()},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return f"{stem}-py3-none-any.whl", wheel.getvalue()
