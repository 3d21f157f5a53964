"""A code on one page: how to arrange, how to read, its tables and an example."""

import math
from html import escape
from typing import Any

from fifthcard_engine import Suit
from fifthcard_engine.codes import Method
from fifthcard_engine.codes.figures import BesideClock, Bold, Cells, CribPart, Grid, Heading
from fifthcard_engine.codes.text import Text
from fifthcard_grammars import explaining
from fifthcard_grammars.language import Language

from .markup import SIGNS, cards, heading, numbered, page, rank_sign, table, word, words

RANKS = range(1, 14)


def crib(language: Language, method: Method[Any], name: str) -> str:
    sheet = method.crib
    rules = {"arranging": sheet.arranging, "reading": sheet.reading}
    return page(
        language,
        word(language, "crib_title", convention=escape(name)),
        *(_block(language, block) for block in sheet.above),
        *(
            heading(language, title) + numbered(words(language, line) for line in lines)
            for title, lines in rules.items()
        ),
        *(_block(language, block) for block in sheet.below),
        _example(language, method),
    )


def _block(language: Language, block: CribPart) -> str:
    match block:
        case Text():
            return f"<p>{words(language, block)}</p>"
        case Heading(line):
            return f"<h2>{words(language, line)}</h2>"
        case Grid(rows):
            return _table(language, rows, "tight")
        case BesideClock(rows):
            return f'<div class="beside">{_clock(language)}{_table(language, rows)}</div>'


def _table(language: Language, rows: Cells, kind: str = "") -> str:
    return table(([_cell(language, value) for value in row] for row in rows), kind)


def _cell(language: Language, value: object) -> str:
    if isinstance(value, Bold):
        return f"<b>{_cell(language, value.value)}</b>"
    return SIGNS[value] if isinstance(value, Suit) else words(language, value)


def _example(language: Language, method: Method[Any]) -> str:
    worked = method.working(method.rows(method.example)[0])
    line = word(
        language,
        "example_hand",
        hand=cards(language, method.example),
        shown=cards(language, worked.shown),
        hidden=cards(language, [worked.hidden]),
    )
    steps = explaining.reading(language, worked)
    return f"{heading(language, 'example')}<p>{line}</p>{numbered(map(escape, steps))}"


def _clock(language: Language) -> str:
    hours = "".join(
        f'<text x="{80 * math.sin(rank * math.tau / 13):.0f}" '
        f'y="{5 - 80 * math.cos(rank * math.tau / 13):.0f}">{rank_sign(language, rank)}</text>'
        for rank in RANKS
    )
    return (
        '<svg viewBox="-100 -100 200 200" text-anchor="middle" role="img" '
        f'aria-label="{word(language, "clock")}"><g fill="none" stroke="#111"><circle r="97"/>'
        f'<path d="M0-50A50 50 0 0 1 50 0m-7-10 7 10 6-11" stroke-width="2"/></g>{hours}</svg>'
    )
