"""TTML, and DFXP as it was once called. pysubs2 reads neither frames, ticks, `dur` nor DFXP."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from fifthcard_grammars.interpreter import Interpreter

from ...errors import BadInput
from ..text import Lines
from . import CLOCK, Passage, held, seconds, unfenced
from .cues import Cue, spoken

_OFFSET = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t)")
_FRAMED = re.compile(r"(\d{1,6}:\d\d:\d\d)[:;](\d{1,4})(?:\.\d+)?")


class _Clock(NamedTuple):
    frame: float  # Each in seconds.
    tick: float

    def read(self, time: str) -> float:
        if offset := _OFFSET.fullmatch(time := time.strip()):
            units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": self.frame, "t": self.tick}
            return float(offset[1]) * units[offset[2]]
        if framed := _FRAMED.fullmatch(time):
            return seconds(framed[1]) + int(framed[2]) * self.frame
        if re.fullmatch(CLOCK, time):
            return seconds(time)
        raise ValueError(f"{time[:40]!r} is not a time")


def opens(line: str) -> bool:
    return bool(re.match(r"<\?xml|<(\w+:)?tt(\s|>|$)", line, re.IGNORECASE))


def read(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    before = lines.number
    text = "\n".join(held(unfenced(lines), lines.name, "lines")).replace("\xa0", " ")
    try:
        if "<!ENTITY" in text:  # A few of these can unfold into gigabytes.
            raise ValueError("it declares entities")
        if _name((root := fromstring(text)).tag) != "tt":
            raise ValueError(f"it begins with <{_name(root.tag)[:40]}>, not <tt>")
        bodies = (each for each in root if _name(each.tag) == "body")
        cues = held(
            (c for each in bodies for c in _cues(each, 0, _clock(root))), lines.name, "cues"
        )
    except ParseError as error:
        problem = f"cut off or not valid XML ({str(error).partition(':')[0]})"
        raise BadInput(f"{lines.name}, line {before + error.position[0]}: {problem}.") from error
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise BadInput(f"{lines.name} cannot be read as TTML: {error}. Save it as SRT.") from error
    if not cues:
        raise BadInput(f"{lines.name} has no subtitles with text in them.")
    return spoken(sorted(cues, key=lambda cue: cue.start), interpreter.is_label)


def _name(tag: str) -> str:
    """Leave out the namespace, which each draft of the standard changed."""
    return tag.rpartition("}")[2]


def _clock(root: Element) -> _Clock:
    given = {_name(key): value for key, value in root.items()}
    faster, slower = map(int, given.get("frameRateMultiplier", "1 1").split())
    frame = slower / faster / float(given.get("frameRate", 30))
    usual_tick = frame / int(given.get("subFrameRate", 1)) if "frameRate" in given else 1.0
    return _Clock(frame, 1 / int(given["tickRate"]) if "tickRate" in given else usual_tick)


def _cues(element: Element, origin: float, clock: _Clock) -> list[Cue]:
    """An element's times count from its parent's start or, in a sequence, from the last end."""
    times = {
        key: clock.read(time) for key, time in element.items() if key in ("begin", "end", "dur")
    }
    start = origin + times.get("begin", 0)
    end = origin + times["end"] if "end" in times else start + times.get("dur", 0)
    parts = [each for each in element if _name(each.tag) in ("div", "p", "span")]
    has_timed_words = not times and parts and all(each.get("begin") for each in parts)
    if _name(element.tag) in ("p", "span") and not has_timed_words:
        return [Cue(round(start, 3), round(end, 3), _text(element).split("\n"))]
    cues: list[Cue] = []
    for part in parts:
        follows = cues and element.get("timeContainer") == "seq"
        cues += _cues(part, cues[-1].end if follows else start, clock)
    return cues


def _text(element: Element) -> str:
    text = (element.text or "").replace("\n", " ")
    for child in element:
        text += {"br": "\n", "span": _text(child)}.get(_name(child.tag), "")
        text += (child.tail or "").replace("\n", " ")
    return text
