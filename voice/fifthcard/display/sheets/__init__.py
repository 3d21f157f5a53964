"""Printable sheets, as self-contained web pages: the crib, and exercises with their key."""

import itertools
from pathlib import Path

from ...errors import BadInput, cause
from .crib import crib
from .markup import MARK
from .pocket_card import pocket_card
from .worksheet import worksheet

__all__ = ["crib", "pocket_card", "save", "worksheet"]


def save(page: str, path: Path) -> Path | None:
    """Write a sheet. A different sheet of that name is kept: return its new name."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(
            f"The sheet is a web page. Name it {path.stem}.html and print it from a browser."
        )
    kept = None
    try:
        earlier = path.read_bytes() if path.is_file() else b""
        if earlier and MARK.encode() not in earlier[:200]:
            raise BadInput(f"{path} exists and is not one of these sheets. Choose another name.")
        if earlier and earlier != page.encode():
            names = (path.with_stem(f"{path.stem}.{n}") for n in itertools.count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
        path.write_bytes(page.encode())
    except OSError as error:
        where = f" The earlier sheet is now {kept}." if kept else ""
        raise BadInput(f"Cannot write {path}: {cause(error)}.{where}") from error
    return kept
