"""A spreadsheet of rounds, with headings such as "Card 1". Only the shown cards were said."""

from collections.abc import Iterator

from fifthcard_grammars.interpreter import Interpreter

from ..columns import Header, records
from ..text import Lines
from . import Passage


def opens(line: str) -> bool:
    return bool(Header.of(line))


def read(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    header = Header.of(next(table := records(lines.indented())))
    assert header
    while (line := lines.peek()) is not None and header.holds(line) and not opens(line):
        cards = header.shown(interpreter.language, next(table))
        yield Passage(", ".join(card.upper() if len(card) == 2 else card for card in cards))
