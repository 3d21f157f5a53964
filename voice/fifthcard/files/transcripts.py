"""Transcripts as people save them: plain text, subtitles, and Whisper's or Vosk's JSON."""

import html
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TextIO

from fifthcard_engine.inputs import End, Silence
from fifthcard_grammars.interpreter import Heard, weighed
from fifthcard_grammars.notation import written_card

from ..errors import BadInput
from .text import LONGEST_LINE, lines

LARGEST_JSON = 50_000_000  # Characters in one document, which has to be read whole.

_CLOCK = r"(?:\d{1,6}:){0,2}\d{1,12}(?:[.,]\d+)?"
_TIMING = re.compile(rf"({_CLOCK})\s*-+>\s*({_CLOCK})")
_STAMP = re.compile(rf"\[\s*({_CLOCK})\s*s?(?:\s*-+>\s*({_CLOCK}))?\s*\]")
_MARKUP = re.compile(r"<[^<>]*>|\{\\[^{}]*\}")
_LABEL = re.compile(
    r"(?:(?:-|>>)\s*)?(?:\[([^\[\]]{1,40})\]:?|\(([^()]{1,40})\):?|([^:,!?]{1,40}):)"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.\.)[\"')\u201d]*\s+")
_NOT_CUES = ("WEBVTT", "NOTE", "STYLE", "REGION")

IsLabel = Callable[[str], bool]
Lines = Iterable[tuple[int, str]]


class Passage(NamedTuple):
    text: str
    start: float | None = None
    end: float | None = None
    alternatives: tuple[tuple[str, float], ...] = ()


def read_transcript(
    text: TextIO, name: str, is_label: IsLabel, start: str = ""
) -> Iterator[Heard | Silence | End]:
    """Yield a transcript's utterances. `start` is its first line, if that was already read."""
    t = None
    for passage in _passages(text, name, is_label, start):
        if passage.start is not None:
            yield Silence(passage.start)
        t = next((each for each in (passage.end, passage.start) if each is not None), t)
        if passage.alternatives:
            yield Heard(passage.alternatives, t)
        for sentence in filter(None, _SENTENCE_END.split(passage.text.strip())):
            yield Heard(((sentence, 1.0),), t, line=passage.text if t is None else "")
    yield End(t)


def first_line(text: TextIO) -> str:
    """Return the first line that is not blank, or as much of it as a line may hold."""
    line = "\n"
    while line.isspace():
        line = text.readline(LONGEST_LINE).lstrip("\ufeff")
    return line


def _passages(text: TextIO, name: str, is_label: IsLabel, start: str) -> Iterator[Passage]:
    start = start or first_line(text)
    if re.match(r"\s*(\{|\[\s*(\{|$))", start):
        return _from_json(_documents(text, name, start), name)
    numbered = lines(text, name, start)
    head = [next(numbered, (0, ""))]
    while (head[-1][1].isdigit() or not head[-1][1]) and len(head) < 4:
        head.append(next(numbered, (0, "")))
    if head[0][1].upper().startswith("WEBVTT") or _TIMING.match(head[-1][1]):
        return _from_cues(chain(head, numbered), name, is_label)
    return _from_plain(chain(head, numbered), is_label)


def _from_plain(numbered: Lines, is_label: IsLabel) -> Iterator[Passage]:
    held, after_code = None, False
    for _, line in numbered:
        stamp = _STAMP.match(line)
        start, end = (_seconds(t) if t else None for t in (stamp.groups() if stamp else ("", "")))
        said = _unlabelled(line[stamp.end() if stamp else 0 :].partition("#")[0], is_label)
        if not (said or stamp):
            continue
        # In a column of codes "ah" is the ace of hearts, so such a word waits for the next line.
        is_code = bool(written_card(said.lower()))
        if held:
            yield held._replace(text=held.text.upper()) if is_code else held
        held = None
        passage = Passage(said.upper() if is_code and after_code else said, start, end)
        if is_code and said.isalpha() and not after_code:
            held = passage
        else:
            yield passage
        after_code = is_code
    yield from [held] if held else []


def _from_cues(numbered: Lines, name: str, is_label: IsLabel) -> Iterator[Passage]:
    """Read SRT or WebVTT. Whatever lies between two timings is speech, but for ids and notes."""
    times: list[float] = []
    said: list[str] = []
    in_note, previous = False, ["", ""]

    def passage() -> Passage:
        plain = (html.unescape(_MARKUP.sub("", each)) for each in said)
        return Passage(" ".join(_unlabelled(each, is_label) for each in plain), times[0], times[1])

    for number, line in numbered:
        if timing := _TIMING.match(line):
            named = bool(previous[1]) and not previous[0]
            if len(said) > (not named) and (named or said[-1].isdigit()):
                said.pop()
            yield from [passage()] if times else []
            times, said, in_note = [_seconds(each) for each in timing.groups()], [], False
        elif "-->" in line or (re.fullmatch(r"\d+:\d[\d:,. -]*", line) and not previous[0]):
            yield from [passage()] if times else []
            raise BadInput(f"{name}, line {number}: this timing is cut off or mistyped.")
        elif not line:
            in_note = False
        elif in_note or (not previous[1] and line.split()[0] in _NOT_CUES):
            in_note = True
        else:
            said.append(line)
        previous = [previous[1], line]
    yield from [passage()] if times else []


def _unlabelled(line: str, is_label: IsLabel) -> str:
    label = _LABEL.match(line := line.strip())
    if label and is_label(label[1] or label[2] or label[3]):
        return line[label.end() :].strip()
    return line


def _seconds(clock: str) -> float:
    parts = reversed(clock.replace(",", ".").split(":"))
    return round(sum(float(part) * 60.0**power for power, part in enumerate(parts)), 3)


def _documents(text: TextIO, name: str, buffer: str) -> Iterator[Any]:
    """Yield one JSON document after another, holding no more than one in memory."""
    decoder = json.JSONDecoder()
    while True:
        buffer = buffer.lstrip(" \t\r\n,\ufeff\x1a")
        try:
            document, length = decoder.raw_decode(buffer)
        except (ValueError, RecursionError) as error:
            if len(buffer) > LARGEST_JSON:
                raise BadInput(f"{name} is broken or over 50 MB. Try it as subtitles.") from error
            more = text.read(len(buffer)) + text.readline(LONGEST_LINE)
            if buffer and not more:
                problem = getattr(error, "msg", "too deep").lower()
                raise BadInput(f"{name} is cut off or not valid JSON ({problem}).") from error
            if not more:
                return
            buffer += more
        else:
            buffer = buffer[length:]
            yield document


def _from_json(documents: Iterable[Any], name: str) -> Iterator[Passage]:
    for document in documents:
        match document:
            case list(parts) | {"segments": [_, *_] as parts} | {"transcription": list(parts)}:
                yield from _from_json(parts, name)
            case {"text": str(text), "offsets": {"from": int(start), "to": int(end)}}:
                yield Passage(text, start / 1000, end / 1000)
            case {"text": str(text)}:
                yield Passage(text, *_times(document))
            case {"alternatives": [_, *_] as scored} if all(map(_is_alternative, scored)):
                scores = [(each["text"], each["confidence"]) for each in scored]
                yield Passage("", *_times(scored[0]), weighed(scores))
            case {"partial": str()}:
                continue
            case _:
                raise BadInput(f'{name} is JSON, but not from Whisper or Vosk: it lacks "text".')


def _times(document: dict[str, Any]) -> tuple[float | None, float | None]:
    match document:
        case {"start": start, "end": end} if _is_number(start) and _is_number(end):
            return float(start), float(end)
        case {"result": [dict() as first, *_] as words} if isinstance(words[-1], dict):
            return _times({"start": first.get("start"), "end": words[-1].get("end")})
    return None, None


def _is_alternative(each: Any) -> bool:
    is_scored = isinstance(each, dict) and _is_number(each.get("confidence"))
    return is_scored and isinstance(each.get("text"), str)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e15 and math.isfinite(value)
