"""A model's record of its own files, by which damage can be found that loading would not show."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import msgspec

RECORD = ".checksums.json"


def of(path: Path) -> str | None:
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return None


def record(folder: Path) -> None:
    (folder / RECORD).unlink(missing_ok=True)
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    sums = {path.relative_to(folder).as_posix(): of(path) for path in files}
    (folder / RECORD).write_bytes(msgspec.json.encode(sums))


def recorded(folder: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode((folder / RECORD).read_bytes(), type=dict[str, str])
    except (OSError, ValueError):
        return {}


def first_unlike(folder: Path, sums: Mapping[str, str]) -> str | None:
    return next((name for name, sha256 in sums.items() if of(folder / name) != sha256), None)
