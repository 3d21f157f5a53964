"""The secret in the pages' addresses. It is kept, so that a phone outlasts a restart."""

import hashlib
import os
import re
import secrets
import tempfile
from enum import IntEnum
from pathlib import Path

from ..system import folders

TOKEN = re.compile(r"[\w-]{22}", re.ASCII)


class Access(IntEnum):
    """What an address allows. Each level includes those below it."""

    AUDIENCE = 0
    CLASS = 1
    CONTROL = 2


class Pairing:
    def __init__(self, renew: bool = False) -> None:
        self.path = folders.data() / "pairing"
        self.control = (not renew and self._stored()) or secrets.token_urlsafe(16)
        # A hash cannot be undone, so pupils who read this off the wall cannot control the show.
        self.classroom = hashlib.sha256(f"class {self.control}".encode()).hexdigest()[:24]

    def keep(self) -> None:
        write_privately(self.path, self.control)

    def access(self, token: str) -> Access:
        given = token.encode(errors="replace")
        if secrets.compare_digest(given, self.control.encode()):
            return Access.CONTROL
        is_class = secrets.compare_digest(given, self.classroom.encode())
        return Access.CLASS if is_class else Access.AUDIENCE

    def _stored(self) -> str | None:
        try:
            token = self.path.read_text("ascii").strip()
        except (OSError, ValueError):
            return None
        return token if TOKEN.fullmatch(token) else None


def write_privately(path: Path, text: str) -> None:
    """Replace a file in one step, with one that only its owner can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
