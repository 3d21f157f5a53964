"""Convention files, and files of performed rounds."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any

from fifthcard_engine import Convention, InvalidCard, InvalidConvention
from fifthcard_engine.cards import DECK, JOKERS
from fifthcard_engine.codes import CODES, ROW, Code, name_of
from fifthcard_engine.codes.cheney import Arrangement
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.parser import parse_cards

from ..errors import BadInput, suggestion
from .checking import refuse_unknown
from .columns import (
    COMMENT,
    LONGEST_ROW,
    Header,
    Numbering,
    cells_of,
    delimiter_of,
    names_a_card,
    records,
)
from .text import Lines, as_text, named_file, opened, read_toml

MOST_ROUNDS = 10_000
_ASIDE = re.compile(r"\((?=[^()]*[a-z]{3})[^()]*\)$")  # A note in brackets, after the cards.


def load_code(name: str) -> Code:
    """Return a named code, or the convention in a TOML file."""
    if code := CODES.get(name.lower()):
        return code
    if path := named_file(name):
        return convention_from(read_toml(path), name)
    raise BadInput(f"{name!r} is not a preset or a file. {suggestion(name, CODES)}")


def code_as_table(code: Code) -> dict[str, Any]:
    """Return what a log must keep of a code, so that it replays with no other file."""
    return asdict(code) or {"name": name_of(code)}


def code_from(table: Mapping[str, Any], source: str) -> Code:
    if "name" not in table:
        return convention_from(table, source)
    refuse_unknown([str(table["name"])], CODES, f"{source}: ", "a code")
    return CODES[table["name"]]


def convention_from(table: Mapping[str, Any], source: str) -> Convention:
    refuse_unknown(table, (field.name for field in fields(Convention)), f"{source}: ")
    try:
        return Convention(**{key: _tidied(key, value) for key, value in table.items()})
    except InvalidConvention as error:
        raise BadInput(f"{source}: {error}.") from error


def _tidied(key: str, value: object) -> Any:
    if isinstance(value, list):
        return tuple(_tidied(key, each) for each in value)
    if not isinstance(value, str):
        return value
    text = value.strip()
    if key == "key" and text in ("1", "2", "3", "4"):
        return int(text)
    return text.upper() if key in ("suits", "orders") else text.lower()


def read_rounds(name: str, lexicon: Lexicon) -> list[Arrangement]:
    """Read five cards a line, the hidden one last."""
    rounds: list[Arrangement] = []
    with opened(name) as stream:
        lines = Lines(as_text(stream, name), name)
        for text in _rounds_in(lexicon.language, lines):
            try:
                cards = parse_cards(text, lexicon, DECK + JOKERS)
            except InvalidCard as error:
                raise lines.error(f"{error}. Write cards like 5S or 10H") from error
            if not len(cards) == len(set(cards)) == ROW + 1:
                raise lines.error("give five different cards, the hidden one last")
            rounds.append(Arrangement(tuple(cards[:ROW]), cards[ROW]))
            if len(rounds) > MOST_ROUNDS:
                raise BadInput(f"{name} has over {MOST_ROUNDS:,} rounds. Twenty are plenty.")
    if not rounds:
        raise BadInput(f"{name} has no rounds. Give five cards a line, the hidden one last.")
    return rounds


def _rounds_in(language: Language, lines: Lines) -> Iterator[str]:
    """Yield the cards of each line that has any, without its number and its notes."""
    header, numbering = None, Numbering(language)
    for line in records(lines.indented()):
        if len(line) > LONGEST_ROW:
            raise lines.error(f"over {LONGEST_ROW:,} characters. Give five cards a line")
        if found := Header.of(line):
            header = found
            continue
        line = COMMENT.sub("", line)
        cells = (
            header.shown(language, line) + header.hidden(line)
            if header and header.holds(line)
            else []
        )
        if len(cells) <= ROW and not (header and header.hidden(line)):
            line = _ASIDE.sub("", numbering.removed(line.strip()))
            cells = cells_of(line, delimiter_of(line))
        if named := [n for n, cell in enumerate(cells) if names_a_card(language, cell)]:
            yield ", ".join(cells[named[0] : named[-1] + 1])
