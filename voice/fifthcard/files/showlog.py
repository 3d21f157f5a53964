"""The show log: every input with its alternatives, one JSON object a line."""

import contextlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from fifthcard_engine.cards import Card, card_or_joker
from fifthcard_engine.inputs import (
    Button,
    CodeChange,
    Deaf,
    End,
    Give,
    Hurry,
    Jump,
    Silence,
    Tap,
    Tick,
)
from fifthcard_engine.programme import Visit
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard

from ..errors import BadInput, cause
from ..show.faults import Fault, Trouble
from ..show.items import Item, Opening, RawInput
from .conventions import code_as_table, code_from
from .logged_rules import entry_of, opening_from

MARK, FORMAT = "fifthcard_log", 3
DAMAGE = (ValueError, TypeError, KeyError, RecursionError, msgspec.DecodeError)
_CLOCKS: dict[str, type[Silence | Deaf | Tick | End]] = {
    "silence": Silence,
    "deaf": Deaf,
    "tick": Tick,
    "end": End,
}


def is_log(first_line: str) -> bool:
    return first_line.lstrip().startswith("{") and f'"{MARK}"' in first_line


def claim(file: BinaryIO) -> bool:
    """Claim a file until it is closed, even by a kill, unless another show has."""
    from filelock import lock_descriptor

    return lock_descriptor(file.fileno(), blocking=False)


def as_line(entry: dict[Any, Any]) -> bytes:
    return json.dumps(entry).encode() + b"\n"


class Entries:
    """Turns inputs into lines. Of a run of uneventful silences only the last matters."""

    def __init__(self) -> None:
        self._quiet: Silence | None = None

    def lines(self, heard: RawInput, eventful: bool) -> bytes:
        quiet, self._quiet = self._quiet, None
        if not isinstance(heard, Silence):
            return b"".join(as_line(_entry(each)) for each in (quiet, heard) if each)
        if eventful:
            return as_line(_entry(heard))
        self._quiet = heard
        return b""


class ShowLog:
    """Appends and never waits: what a full disk refuses is kept, and written once it can be."""

    def __init__(self, path: Path) -> None:
        self._path, self._failing, self._entries = path, False, Entries()
        try:
            self._unwritten = _separator(path)
            self._file = path.open("ab", buffering=0)
            is_ours = not path.is_file() or claim(self._file)
        except OSError as error:
            raise BadInput(f"Cannot write the log {path}: {cause(error)}.") from error
        if not is_ours:
            self._file.close()
            raise BadInput(f"Another show is writing the log {path}. Choose another name.")

    def begin(self, opening: Opening) -> None:
        resumed = {"earlier": len(opening.earlier)} if opening.earlier else {}
        recorded = {"recording": opening.recording} if opening.recording else {}
        first = {MARK: FORMAT, **entry_of(opening), **resumed, **recorded}
        self._unwritten += b"".join(map(as_line, (first, *map(_entry, opening.earlier))))

    def write(self, heard: RawInput, eventful: bool) -> Fault | None:
        self._unwritten += self._entries.lines(heard, eventful)
        return self._flush()

    def close(self) -> None:
        self._flush()
        with contextlib.suppress(OSError):
            self._file.close()

    def _flush(self) -> Fault | None:
        was_failing = self._failing
        try:
            while self._unwritten:
                self._unwritten = self._unwritten[self._file.write(self._unwritten) :]
        except OSError as error:
            self._failing = True
            message = f"Cannot write the log {self._path}: {cause(error)}. The show goes on."
            return None if was_failing else Fault(Trouble.LOG, message)
        self._failing = False
        return Fault(Trouble.LOG, "The log is whole again.", over=True) if was_failing else None


def _separator(path: Path) -> bytes:
    """Return what must precede a new show in this file, which is never another kind of file."""
    if not path.is_file() or not path.stat().st_size:
        return b""
    with path.open("rb") as old:
        if not is_log(old.read(100).decode("utf-8", "replace")):
            raise BadInput(f"{path} exists and is not a show log. Choose another name.")
        old.seek(-1, 2)
        return b"" if old.read() == b"\n" else b"\n"


def _entry(heard: RawInput) -> dict[str, Any]:
    match heard:
        case Heard(alternatives, t, origin, line):
            entry = {"t": t, "origin": origin.value, "heard": alternatives}
            return entry | ({"line": line} if line else {})
        case Give(need, values, t):
            written = [value if isinstance(value, int) else str(value) for value in values]
            return {"t": t, "give": need, "values": written}
        case Visit(number, t):
            return {"t": t, "visit": number}
        case Jump(number, t):
            return {"t": t, "trick": number}
        case CodeChange(convention, t):
            return {"t": t, "convention": code_as_table(convention)}
        case Tap(button, card, position, t):
            return {"t": t, "tap": button, "card": card and str(card), "position": position}
    return {"t": heard.t, "is": type(heard).__name__.lower()}


def read_log(numbered: Iterable[tuple[int, str]], name: str) -> Iterator[Item]:
    """Yield each show in a log. Only a show's last line may be cut short, as by a kill."""
    cut: int | None = None
    version, t, numbered = FORMAT, None, iter(numbered)
    for number, line in numbered:
        if cut and line and not is_log(line):
            raise BadInput(f"{name}, line {cut}: this entry of the show log is damaged.")
        if not line:
            continue
        if cut:
            yield _cut_short(name, cut)
        try:
            item, cut = _item(entry := json.loads(line), name), None
            if isinstance(item, Opening):
                lines = islice(numbered, entry.get("earlier", 0))
                earlier = tuple(input_from(json.loads(each), name) for _, each in lines)
                recording = msgspec.convert(entry.get("recording", ""), str)
                item = replace(item, earlier=earlier, recording=recording)
        except DAMAGE:
            cut = number
        else:
            version = entry.get(MARK, version)
            if version == 1 and isinstance(item, Deaf):
                yield Hurry(t)  # That release read nothing back, so it was speaking its answer.
            t = getattr(item, "t", None)
            yield item
    yield from [_cut_short(name, cut)] if cut else []


def _cut_short(name: str, number: int) -> Fault:
    return Fault(Trouble.FILE, f"{name}, line {number}: the log is cut short here.")


def _item(entry: Any, name: str) -> Item:
    match entry:
        case {"fifthcard_log": int(version)} if not 0 < version <= FORMAT:
            raise BadInput(f"{name} is a show log of format {version}. Upgrade fifthcard.")
        case {"fifthcard_log": _}:
            return opening_from(entry, name)
    return input_from(entry, name)


def values_from(written: list[Any]) -> tuple[Card | int, ...]:
    """Read what a pad gave a trick. Raise InvalidCard if one is no card and no whole number."""
    return tuple(each if type(each) is int else card_or_joker(str(each)) for each in written)


def input_from(entry: Any, name: str) -> RawInput:
    """Raise one of `DAMAGE` if the entry is damaged."""
    match entry:
        case {"t": int() | float() | None as t, "heard": [_, *_] as heard}:
            alternatives = tuple((str(text), float(weight)) for text, weight in heard)
            if all(0 < weight <= 1 for _, weight in alternatives):
                return Heard(alternatives, t, Origin(entry["origin"]), str(entry.get("line", "")))
        case {"t": int() | float() | None as t, "trick": int(number)}:
            return Jump(number, t)
        case {"t": int() | float() | None as t, "visit": int(number)}:
            return Visit(number, t)
        case {"t": int() | float() | None as t, "give": str(need), "values": list(values)}:
            return Give(need, values_from(values), t)
        case {"t": None, "is": "end"}:
            return End()
        case {"t": int() | float() as t, "convention": dict(table)}:
            return CodeChange(code_from(table, name), t)
        case {"t": int() | float() as t, "tap": button, "position": None | 1 | 2 | 3 | 4 as place}:
            return Tap(Button(button), entry["card"] and card_or_joker(entry["card"]), place, t)
        case {"t": int() | float() as t, "is": kind}:
            return _CLOCKS[kind](t)
    raise ValueError(entry)
