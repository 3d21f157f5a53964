"""The JSON results of Whisper and Vosk: one document, or one after another."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from fifthcard_grammars.interpreter import Interpreter, weighed

from ...errors import BadInput
from ..text import LONGEST_LINE, Lines
from . import CLOCK, FENCE, Passage, held, seconds

LARGEST = 50_000_000  # Bytes of UTF-8 in one document, which has to be read whole.
SKIPPED = 20  # Characters of a text that may lie between two of its timed words.
SMALL = 2_000
_OPENING = re.compile(r"""\{\s*(["'}]|$)|\[\s*(\{|$)""")
_CONTENT = re.compile("[^ \t\r\n,\ufeff\x1a]")  # Anything but what may lie between documents.


def opens(line: str) -> bool:
    return bool(_OPENING.match(line))


def read(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    for document in _documents(lines):
        yield from held(_passages([document], lines.name), lines.name, "segments")


def _documents(lines: Lines) -> Iterator[Any]:
    """Yield each document as soon as it is whole, holding no more than one in memory."""
    decoder, text, problem = json.JSONDecoder(), "", ""
    # Doubling what is held keeps the failed attempts at a large document few.
    while more := _more(lines, 0 if len(text) < SMALL else min(len(text), LARGEST - len(text))):
        text, end = text + more, 0
        while start := _CONTENT.search(text, end):
            try:
                document, end = decoder.raw_decode(text, start.start())
            except (ValueError, RecursionError) as error:
                problem = getattr(error, "msg", "too deep").lower()
                break
            _refuse_large(text[start.start() : end], lines.name)
            yield document
        text = text[start.start() :] if start else ""
        _refuse_large(text, lines.name)
    if text:
        raise BadInput(f"{lines.name} is cut off or not valid JSON ({problem}).")


def _refuse_large(document: str, name: str) -> None:
    if len(document.encode()) > LARGEST:
        raise BadInput(f"{name} is broken or over 50 MB. Try it as subtitles.")


def _more(lines: Lines, wanted: int) -> str:
    """Take lines until they hold more characters than are wanted, or a fence comes."""
    taken = []
    while wanted >= 0 and (line := lines.peek()) is not None and not line.startswith(FENCE):
        taken.append(lines.take())
        wanted -= len(taken[-1])
    return "".join(taken)


def _passages(documents: Iterable[Any], name: str) -> Iterator[Passage]:
    for document in documents:
        match document:
            case {"text": str(text), "words": list(said)} if timed := _timed_words(text, said):
                yield from (each._replace(speaker=_speaker(document)) for each in timed)
            case (
                list(parts)
                | {"segments": [_, *_] as parts}
                | {"chunks": [_, *_] as parts}
                | {"transcription": list(parts)}
            ):
                yield from _passages(parts, name)
            case {"words": [{"word": str()}, *_] as parts} if not document.get("text"):
                yield from _passages(parts, name)
            case {"text": str(text)} | {"word": str(text)} if len(text) > LONGEST_LINE:
                raise BadInput(f"{name} has a text of over {LONGEST_LINE:,} characters. Split it.")
            case {"text": str(text), "offsets": {"from": int(start), "to": int(end)}}:
                yield Passage(text, start / 1000, end / 1000)
            case {"text": str(text), "result": list()}:
                yield from (Passage(text, *_times(document)), Passage(""))  # Vosk heard a pause.
            case {"text": str(text)} | {"word": str(text)}:
                yield Passage(text, *_times(document), speaker=_speaker(document))
            case {"alternatives": [_, *_] as scored} if all(map(_is_alternative, scored)):
                scores = [(each["text"], each["confidence"]) for each in scored]
                yield Passage("", *_times(scored[0]), weighed(scores))
            case {"partial": str()}:
                continue
            case _:
                raise BadInput(f'{name} is JSON, but not from Whisper or Vosk: it lacks "text".')


def _timed_words(text: str, words: list[Any]) -> list[Passage]:
    """Cut a text at its words, which have times but may lack its punctuation.

    The text decides what was said, since it may have been corrected by hand.
    """
    cuts, times, lower, at = [], [], text.lower(), 0
    for each in words:
        if not (isinstance(each, dict) and isinstance(each.get("word"), str)):
            return []
        word = each["word"].strip(" .,!?").lower()
        if not word or (found := lower.find(word, at, at + len(word) + SKIPPED)) < 0:
            continue
        if None not in (timed := _times(each)):  # Some tools give a numeral no time.
            cuts.append(found - text[found - 1 : found].isspace())
            times.append(timed)
        at = found + len(word)
    pieces = pairwise([0, *cuts[1:], len(text)])
    return [Passage(text[a:b], *timed) for (a, b), timed in zip(pieces, times, strict=False)]


def _speaker(document: dict[str, Any]) -> str:
    return str(document.get("speaker") or "")


def _times(document: dict[str, Any]) -> tuple[float | None, float | None]:
    match document:
        case {"start": start, "end": end} | {"timestamp": [start, end]}:
            return _time(start), _time(start if end is None else end)
        case {"result": [dict() as first, *_] as words} if isinstance(words[-1], dict):
            return _times({"start": first.get("start"), "end": words[-1].get("end")})
    return None, None


def _time(value: Any) -> float | None:
    if isinstance(value, str) and re.fullmatch(CLOCK, value.strip()):
        return seconds(value)
    return float(value) if _is_number(value) else None


def _is_alternative(each: Any) -> bool:
    is_scored = isinstance(each, dict) and _is_number(each.get("confidence"))
    return is_scored and isinstance(each.get("text"), str)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e15 and math.isfinite(value)
