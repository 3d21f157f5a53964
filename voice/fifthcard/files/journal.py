"""A private copy of a live show's inputs, from which a restart comes back to where it was.

Each show has a file of its own, which it claims while it runs. After a first line that says how
the show was started, it holds a log's entries, and notes on what no input tells.
"""

import hashlib
import json
import math
import os
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from fifthcard_engine.events import Event
from fifthcard_engine.inputs import End
from fifthcard_grammars.replies import Line

from ..errors import BadInput, cause
from ..show.faults import Fault, Trouble
from ..show.items import Opening, Paused, RawInput, Voiced
from ..show.observer import Observer
from ..show.rules import Act
from ..system import folders
from .logged_rules import entry_of
from .showlog import DAMAGE, FORMAT, Entries, as_line, claim, input_from

LASTS = 120.0  # Seconds after the show was last known to be running.
RENEW_EVERY = 1.0


@dataclass
class Past:
    """What had happened when the show stopped."""

    first: int  # The trick that it began with.
    steps: list[RawInput | Voiced] = field(default_factory=list)
    t: float = 0.0
    paused: bool = False
    last_taps: dict[str, int] = field(default_factory=dict)  # By the page that sent them.


class Journal(Observer):
    def __init__(self, act: Act, start: int | None, port: int | None) -> None:
        """Take up the journal of a show that has just stopped, or else begin one."""
        self.past: Past | None = None
        if found := _left_by(act, start, port):
            self._path, self._file, self.past = found
        else:
            self._path = _folder() / f"{_mark(act)}-{secrets.token_hex(8)}"
            self._file = _created(self._path)
            self._file.write(as_line({"start": start, "port": port}))
        self.name = self._path.name.partition("-")[2]
        self._entries, self._written_at = Entries(), -math.inf
        self._reveals = 0
        self._reveal: Event | None = None
        self._fault: Fault | None = None
        self._lock, self._closed = threading.RLock(), threading.Event()
        threading.Thread(target=self._keep_fresh, daemon=True).start()

    def write(self, heard: RawInput, eventful: bool) -> Fault | None:
        """Keep a silence now and then, too, so that a restart does not turn the clock back."""
        if not isinstance(heard, End):
            overdue = time.monotonic() - self._written_at >= RENEW_EVERY
            self._add(self._entries.lines(heard, eventful or overdue))
        fault, self._fault = self._fault, None
        return fault

    def count_from(self, reveals: int, latest: Event | None) -> None:
        self._reveals, self._reveal = reveals, latest

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if isinstance(event, Paused):
            self._add(as_line({"paused": event.paused}))
        elif event.name == "reveal":
            with self._lock:
                self._reveals, self._reveal = self._reveals + 1, event

    def voiced(self, reveal: Event) -> None:
        with self._lock:
            if reveal is self._reveal:
                self._add(as_line({"voiced": self._reveals}))

    def hinted(self, reveal: Event, parts: tuple[str, ...]) -> None:
        with self._lock:
            if reveal is self._reveal:
                self._add(as_line({"hinted": self._reveals, "parts": parts}))

    def tapped(self, page: str, number: int) -> None:
        self._add(as_line({"page": page, "number": number}))

    def sync(self) -> None:
        """Wait until all that is written would outlast a power cut."""
        with suppress(OSError, ValueError):
            os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._file.close()

    def delete(self) -> None:
        self.close()
        with suppress(OSError):
            self._path.unlink()

    def _add(self, lines: bytes) -> None:
        with self._lock:
            try:
                while lines and not self._closed.is_set():
                    lines, self._written_at = lines[self._file.write(lines) :], time.monotonic()
            except OSError as error:
                self.delete()  # With an input missing, it would bring back another show.
                self._fault = unkept(error)

    def _keep_fresh(self) -> None:
        """A paused show has no inputs, and must not go stale."""
        while not self._closed.wait(RENEW_EVERY):
            with suppress(OSError):
                os.utime(self._path)


def unkept(error: OSError) -> Fault:
    problem = f"Cannot write a journal in {_folder()}: {cause(error)}."
    return Fault(Trouble.FILE, f"{problem} The show goes on, but a restart will begin afresh.")


def give_up(act: Act, port: int | None) -> None:
    """Delete the journal that a restart would have taken up."""
    with suppress(OSError):
        if found := _left_by(act, None, port):
            path, file, _ = found
            file.close()
            path.unlink()


def delete_stale() -> None:
    for path in _journals("*"):
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) > LASTS and (file := _taken(path)):
                file.close()
                path.unlink()


def _folder() -> Path:
    return folders.data() / "journals"


def _journals(pattern: str) -> list[Path]:
    with suppress(OSError):
        return list(_folder().glob(pattern))
    return []


def _mark(act: Act) -> str:
    """A journal holds only for the same act, with the same options."""
    return hashlib.sha256(as_line({FORMAT: entry_of(Opening(act))})).hexdigest()[:16]


def _created(path: Path) -> BinaryIO:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600, exist_ok=False)
    file = path.open("ab", buffering=0)
    claim(file)
    return file


def _taken(path: Path) -> BinaryIO | None:
    file = path.open("a+b", buffering=0)
    if claim(file):
        return file
    file.close()
    return None


def _left_by(act: Act, start: int | None, port: int | None) -> tuple[Path, BinaryIO, Past] | None:
    """Return the journal of this act's last show. Another `start` gives that show up."""
    for _, _, path in sorted(_ranked(act, port), reverse=True):
        if file := _taken(path):
            file.seek(0)
            whole = file.read().rpartition(b"\n")[0]  # A kill may have cut the last line short.
            with suppress(*DAMAGE, BadInput):
                heading, *entries = map(json.loads, whole.split(b"\n"))
                past = _past(heading["start"] or 1, entries)
                if start in (None, heading["start"]) and 1 <= past.first <= len(act.tricks):
                    file.truncate(len(whole) + 1)
                    return path, file, past
            file.close()
            path.unlink()
            break
    return None


def _ranked(act: Act, port: int | None) -> Iterator[tuple[bool, float, Path]]:
    """Of two shows of one act, ours had our port, or else stopped last."""
    for path in _journals(f"{_mark(act)}-*"):
        with suppress(OSError, *DAMAGE), path.open("rb") as file:
            yield json.loads(file.readline())["port"] == port, path.stat().st_mtime, path


def _past(first: int, entries: list[Any]) -> Past:
    past = Past(first)
    for entry in entries:
        match entry:
            case {"paused": bool(paused)}:
                past.paused = paused
            case {"page": str(page), "number": int(number)}:
                past.last_taps[page] = number
            case {"voiced": int(count)}:
                past.steps.append(Voiced(count))
            case {"hinted": int(count), "parts": [_, *_] as parts}:
                past.steps.append(Voiced(count, tuple(parts)))
            case _:
                past.steps.append(heard := input_from(entry, "The journal"))
                past.t = max(past.t, heard.t or 0.0)
    return past
