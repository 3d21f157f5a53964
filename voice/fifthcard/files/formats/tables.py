"""Tables of start, end and text: Whisper's TSV and CSV, a spreadsheet's, and Audacity's labels."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from fifthcard_grammars.interpreter import Interpreter

from ...errors import BadInput
from ..text import Lines
from . import CLOCK, Passage, held, labelled, seconds, unfenced

DELIMITERS = "\t;,|"
_HEADINGS = {
    "start": re.compile(r"(start|begin|from|time(stamp|code)?)([ _]?time)?([ _(]+\w+\)?)?"),
    "end": re.compile(r"(end|stop|to)([ _]?time)?([ _(]+\w+\)?)?"),
    "text": re.compile(r"text|transcript(ion)?|content|sentence|caption|subtitle|words?"),
}
_HEADLESS = re.compile(rf"{CLOCK}\t{CLOCK}\t.*[a-z]{{2}}")
_TIME = re.compile(rf"{CLOCK}|\d(?:\.\d+)?[eE][+-]0?\d")  # R writes 200000 as 2e+05.


class TimedRow(NamedTuple):
    text: str
    start: str
    end: str


def opens(line: str) -> bool:
    return bool(_HEADLESS.match(line) or _layout(line))


def read(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    rows = held(_rows(lines), lines.name, "rows")
    unit = 1000 if _in_milliseconds(rows) else 1
    for text, *times in rows:
        start, end = (seconds(time) / unit if time else None for time in times)
        speaker, said = labelled(text, interpreter.is_label)
        yield Passage(said, start, end, speaker=speaker)


def _in_milliseconds(rows: list[TimedRow]) -> bool:
    """No header gives the unit, but nobody's usual turn lasts minutes."""
    if any(":" in row.start for row in rows):
        return False
    if lengths := [seconds(row.end) - seconds(row.start) for row in rows if row.start and row.end]:
        return median(lengths) >= 100
    starts = [seconds(row.start) for row in rows if row.start]
    return median([later - start for start, later in pairwise(starts)] or [0]) >= 500


def _layout(line: str) -> tuple[str, dict[str, int]] | None:
    """Return a header's delimiter, and which column holds what."""
    for delimiter in filter(line.__contains__, DELIMITERS if len(line) < 1000 else ""):
        cells = [cell.strip(' \t"\xa0').lower() for cell in line.split(delimiter)]
        columns = {
            name: place
            for place, cell in reversed(list(enumerate(cells)))
            for name, heading in _HEADINGS.items()
            if heading.fullmatch(cell)
        }
        if {"start", "text"} <= columns.keys():
            return delimiter, columns | {"last": len(cells) - 1}
    return None


def _rows(lines: Lines) -> Iterator[TimedRow]:
    table = unfenced(lines.indented())
    first = next(table)
    layout = _layout(first)
    delimiter, columns = layout or ("\t", {"start": 0, "end": 1, "text": 2, "last": 2})
    text = (line + "\n" for line in (table if layout else map(str.lstrip, chain([first], table))))
    # Whisper's TSV does not quote, so a lone quotation mark there is only text.
    quote = None if delimiter == "\t" else '"'
    try:
        for cells in csv.reader(text, delimiter=delimiter, quotechar=quote, skipinitialspace=True):
            if any(map(str.strip, cells)) and not _layout(delimiter.join(cells)):
                yield _row(cells, columns, lines)
    except csv.Error as error:
        raise BadInput(f"{lines.name} has a quotation mark that is never closed.") from error


def _row(cells: list[str], columns: dict[str, int], lines: Lines) -> TimedRow:
    def time(name: str) -> str:
        cell = "".join(cells[columns[name] :][:1]).strip().strip('"') if name in columns else ""
        if cell and not _TIME.fullmatch(cell):
            raise lines.error(f"{cell[:40]!r} is not a time. Write it like 1:02.5 or 62.5")
        return cell

    start, end, place = time("start"), time("end"), columns["text"]
    if start and end and seconds(end) < seconds(start):
        raise lines.error("this row ends before it starts. Write all times in one unit")
    # Commas in a last column that nobody quoted have parted it into several cells.
    said = cells[place:] if place == columns["last"] else cells[place : place + 1]
    return TimedRow(" ".join(", ".join(filter(None, said)).split()).strip('"'), start, end)
