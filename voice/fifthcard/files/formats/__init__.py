"""Transcript formats. Each is one file here, and an entry in the table in `transcripts`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple, Protocol, TypeVar

from fifthcard_grammars.interpreter import Interpreter

from ...errors import BadInput
from ..text import Lines

MOST_HELD = 100_000  # Segments, rows or lines. Several days of talk.
CLOCK = r"(?:\d{1,6}:){0,2}\d{1,12}(?:[.,]\d+)?"
FENCE = ("```", "~~~")  # Markdown's, around whatever was copied from a chat or a web page.
_LABEL = re.compile(
    r"(?:(?:-|>>)\s*)?"
    r"(?:\[([^\[\]]{1,80})\]:?|\(([^()]{1,80})\):?|\*\*([^:*]{1,80})(?::\*\*|\*\*:)|([^:!?]{1,80}):)"
)
_ASIDE = re.compile(r"[(\[|]|\s[-\u2013\u2014]\s")

IsLabel = Callable[[str], bool]
Part = TypeVar("Part")


class Passage(NamedTuple):
    text: str
    start: float | None = None
    end: float | None = None
    alternatives: tuple[tuple[str, float], ...] = ()
    speaker: str = ""


class Format(Protocol):
    def opens(self, line: str) -> bool:
        """Say whether this line is the first in this format."""

    def read(self, lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
        """Take that line and those that belong with it."""


def seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**power for power, part in enumerate(parts)), 3)


def labelled(line: str, is_label: IsLabel) -> tuple[str, str]:
    """Return who speaks, if the line names them, and what they say."""
    label = _LABEL.match(line := line.strip())
    if label and is_speaker(speaker := next(filter(None, label.groups())), is_label):
        return speaker, line[label.end() :].strip()
    return "", line


def is_speaker(text: str, is_label: IsLabel) -> bool:
    """Know a name however it is dressed, as in "Anna van der Berg (she/her) - Host"."""
    if is_label(text):
        return True
    name = _ASIDE.split(text)[0].split()
    if not name or name[0][0].islower() or (len(name) > 1 and name[-1][0].islower()):
        return False
    words = re.findall(r"\w+", text.title())
    threes = [" ".join(words[n : n + 3]) for n in range(max(1, len(words) - 2))]
    return len(name) <= 6 and bool(words) and all(map(is_label, threes))


def unfenced(lines: Iterable[str]) -> Iterator[str]:
    """Yield lines up to the end of the text, or of the fence that they lie in."""
    return takewhile(lambda line: not line.lstrip().startswith(FENCE), lines)


def held(parts: Iterable[Part], name: str, noun: str) -> list[Part]:
    """Gather the parts of something that has to be read whole, unless they are too many."""
    gathered = list(islice(parts, MOST_HELD + 1))
    if len(gathered) > MOST_HELD:
        raise BadInput(f"{name} has over {MOST_HELD:,} {noun}. Split it.")
    return gathered
