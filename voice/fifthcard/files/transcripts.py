"""Transcripts as people save them, in any of the formats in `formats`."""

from collections.abc import Iterator
from typing import TextIO

from fifthcard_engine.inputs import End, Silence
from fifthcard_grammars.interpreter import Heard, Interpreter

from .formats import Format, Passage, cues, plain, results, rounds, subtitles, tables, ttml
from .formats.joining import joined, sentences
from .text import Lines

# Text is plain until a line opens one of these, so a title or a Markdown fence does no harm.
FORMATS: tuple[Format, ...] = (results, cues, subtitles, ttml, tables, rounds)


def read_transcript(
    text: TextIO, name: str, interpreter: Interpreter
) -> Iterator[Heard | Silence | End]:
    return utterances(Lines(text, name), interpreter)


def utterances(lines: Lines, interpreter: Interpreter) -> Iterator[Heard | Silence | End]:
    t = None
    for passage in joined(interpreter.language, _passages(lines, interpreter)):
        if passage.start is not None:
            yield Silence(passage.start)
        t = next((each for each in (passage.end, passage.start) if each is not None), t)
        if passage.alternatives:
            yield Heard(passage.alternatives, t)
        for sentence in sentences(passage.text):
            yield Heard(((sentence, 1.0),), t, line=passage.text)
    yield End(t)


def _passages(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    while lines.peek() is not None:
        if opened := _next_format(lines):
            yield from opened.read(lines, interpreter)
        else:
            yield from plain.read(_plain_lines(lines), interpreter)


def _plain_lines(lines: Lines) -> Iterator[str]:
    while lines.peek() is not None and not _next_format(lines):
        line = next(iter(lines))
        if not (line.isdigit() and _next_format(lines) is cues):  # That is the first cue's number.
            yield line


def _next_format(lines: Lines) -> Format | None:
    line = lines.peek() or ""
    return next((each for each in FORMATS if each.opens(line)), None)
