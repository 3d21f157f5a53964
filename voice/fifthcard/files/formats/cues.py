"""SRT, WebVTT and SBV. Subtitle libraries take WebVTT's notes and ids for speech, and pass over a
broken timing in silence, so these three are read here."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fifthcard_grammars.interpreter import Interpreter

from ..text import Lines
from . import CLOCK, IsLabel, Passage, labelled, seconds, unfenced

FLASH = 0.1  # A cue this short only keeps the last line on screen.
_SBV_CLOCK = r"\d{1,6}:\d\d:\d\d\.\d+"
_TIMING = re.compile(rf"({CLOCK})\s*-+>\s*({CLOCK})|({_SBV_CLOCK}),\s*({_SBV_CLOCK})$")
_BROKEN_TIMING = re.compile(r"\d+:\d[\d:,. -]*")
_MARKUP = re.compile(r"<[^<>]*>|\{\\[^{}]*\}|\[br\]")
_VOICE = re.compile(r"<v ([^<>]*)>")
_NOT_CUES = ("WEBVTT", "NOTE", "STYLE", "REGION")


class Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def opens(line: str) -> bool:
    # A bare "27 -> 5" in plain text is no timing.
    return line.upper().startswith("WEBVTT") or bool(
        _TIMING.match(line) and re.search("[:.]", line)
    )


def read(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    return spoken(_cues(lines), interpreter.is_label)


def spoken(cues: Iterable[Cue], is_label: IsLabel) -> Iterator[Passage]:
    """Yield what is new in each cue."""
    before = None
    for cue in cues:
        turns = [labelled(html.unescape(_MARKUP.sub(_gap, each)), is_label) for each in cue.lines]
        speakers = [*_VOICE.findall(" ".join(cue.lines)), *(who for who, _ in turns if who), ""]
        cue = cue._replace(lines=[" ".join(said.split()) for _, said in turns if said])
        text = " ".join(cue.lines)[len(_carried(before, cue)) if before else 0 :]
        yield Passage(text.strip(), cue.start, cue.end, speaker=speakers[0])
        before = cue


def _gap(markup: re.Match[str]) -> str:
    return " " if markup[0][1:].lower().startswith("br") else ""


def _carried(before: Cue, cue: Cue) -> str:
    """Automatic captions roll: a cue begins with the last lines of the one before."""
    flashes = min(before.end - before.start, cue.end - cue.start) <= FLASH
    if cue.start - before.end > FLASH or (cue.lines == before.lines and not flashes):
        return ""  # It was said again.
    text = " ".join(cue.lines) + " "
    endings = (" ".join(before.lines[-n:]) for n in range(min(len(before.lines), 4), 0, -1))
    return next((ending for ending in endings if text.startswith(ending + " ")), "")


def _cues(lines: Lines) -> Iterator[Cue]:
    """Whatever lies between two timings is speech, but for ids and notes."""
    cue: Cue | None = None
    in_note, before_last, last = False, "", ""
    for line in unfenced(lines):
        if timing := _TIMING.match(line):
            if cue:
                has_id = (last and not before_last) or (last.isdigit() and len(cue.lines) > 1)
                yield cue._replace(lines=cue.lines[:-1]) if has_id and not in_note else cue
            start, end = map(seconds, filter(None, timing.groups()))
            cue, in_note = Cue(start, max(start, end), []), False
        elif "-->" in line or (_BROKEN_TIMING.fullmatch(line) and not before_last):
            yield from [cue] if cue else []
            raise lines.error("this timing is cut off or mistyped")
        elif not line:
            in_note = False
        elif in_note or (not last and line.split()[0] in _NOT_CUES):
            in_note = True
        elif cue:
            cue.lines.append(line)
        before_last, last = last, line
    yield from [cue] if cue else []
