"""The order in a stack file: a list or a spreadsheet, across or down, numbered or not."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, zip_longest
from typing import NamedTuple

from fifthcard_engine import Card
from fifthcard_engine.stacks import SIZE, InvalidStack, Stack
from fifthcard_engine.utterances import Number, Origin, Word
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import PhraseRole
from fifthcard_grammars.scanner import Scanner

from ..errors import BadInput
from .columns import COMMENT, Column, card_from, cells_of, column_of, delimiter_of, lexicon, rank_in

MOST_TITLED = 13  # Numbers in words, as in "Row 3" or "learnt in 2019". More must be places.
MOST_CELLS = 10_000
# A date, a time, or the end of a spreadsheet's 1.0.
_IDLE = re.compile(
    r"\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b(T[\d:]+Z?)?|\b\d\d?(:\d\d)+\b(?![^\s,;])"
    r"|(?<=\d)\.0+\b|(?<=\d),0+\b"
)
_RANGE = re.compile(
    r"(?i)\b(\d\d?) ?(?:[-\u2013\u2014]|to|\.\.) ?(\d\d?)\b"
    r"(?! *(?:of\b|[cdhs]\b|club|diamond|heart|spade|[♠-♧]))"  # Not "3 - 7 of diamonds".
)
_EXPONENT = re.compile(r"\b\d(\.\d+)?[eE]\+0?[01]\b")
_SPACED_CARD = re.compile(r"(?i)\b([ajqkt]) +(\w{4,8})\b")


class _Cell(NamedTuple):
    text: str
    line: int = 0


class _Term(NamedTuple):
    value: Card | int | str  # A text is a word that means nothing here.
    line: int
    in_words: bool = False  # It is part of a heading or a note.


CellRows = list[list[_Cell]]


def stack_in(language: Language, text: str, name: str, source: str) -> Stack:
    terms = [term for row in _grid(language, text, source) for term in _terms(language, row)]
    cards = _of_kind(terms, Card, in_words=False)
    if len(cards) < SIZE:  # As in "top card: 4C".
        cards = [term for term in terms if isinstance(term.value, Card)]
    if not cards:
        raise BadInput(f"{source} has no cards. Write all 52 from the top, like 5S or 10H.")
    order = [term.value for term in cards if isinstance(term.value, Card)]
    try:
        stack = Stack(name, tuple(order))
    except InvalidStack as error:
        raise BadInput(f"{source} is no stack. Cards {error}.{_unread(terms, cards)}") from error
    places = _places(terms, cards, source)
    return (
        Stack(name, tuple(c for _, c in sorted(zip(places, order, strict=True))))
        if places
        else stack
    )


def _of_kind(terms: list[_Term], kind: type, in_words: bool) -> list[_Term]:
    return [term for term in terms if isinstance(term.value, kind) and term.in_words == in_words]


def _unread(terms: list[_Term], cards: list[_Term]) -> str:
    unread = (t for t in terms if isinstance(t.value, str) and t.line >= cards[0].line)
    return next((f" In line {t.line}, {str(t.value)[:20]!r} is not a card." for t in unread), "")


def _places(terms: list[_Term], cards: list[_Term], source: str) -> list[int]:
    """Return each card's place, or nothing if the file's own order stands."""
    numbers = _of_kind(terms, int, in_words=False)
    if len(numbers) != SIZE and len(_of_kind(terms, int, in_words=True)) > MOST_TITLED:
        numbers = [term for term in terms if isinstance(term.value, int)]
    places = [term.value for term in numbers if isinstance(term.value, int)]
    if sorted(places) == list(range(1, SIZE + 1)):
        return places
    rows = Counter(card.line for card in cards)
    # A line of many cards may have one number: its own, or the place of its first card.
    counts = list(range(1, len(rows) + 1)), [*accumulate(rows.values(), initial=1)][:-1]
    if not numbers or ([number.line for number in numbers] == list(rows) and places in counts):
        return []
    rule = f"The numbers must run from 1 to {SIZE}, one to a card, or be left out."
    for count, (place, number) in enumerate(zip(places, numbers, strict=True)):
        if place in places[:count] or not 1 <= place <= SIZE:
            problem = "is given twice" if place in places[:count] else "is no place in a deck"
            raise BadInput(f"{source}, line {number.line}: {place} {problem}. {rule}")
    lacking = min({*range(1, SIZE + 1)} - {*places})
    raise BadInput(f"{source}, line {numbers[0].line}: these numbers lack {lacking}. {rule}")


def _grid(language: Language, text: str, source: str) -> CellRows:
    """Return the cells, with each card in one and the notes left out."""
    text = _EXPONENT.sub(lambda number: f"{float(number[0]):g}", text)
    lines = [_IDLE.sub("", COMMENT.sub("", line)) for line in text.split("\n")]
    if len(_RANGE.findall(text)) > 2 * SIZE:
        raise BadInput(f"{source} has over {2 * SIZE} ranges of numbers. Is it the right file?")
    delimiter = delimiter_of("".join(lines))
    lines = [_over_columns(language, line, lines[n + 1 : n + 4]) for n, line in enumerate(lines)]
    grid = [
        [_Cell(cell, number) for cell in cells_of(line, delimiter)]
        for number, line in enumerate(lines, 1)
        if line.strip(delimiter + " ")
    ]
    if len(grid) * max(map(len, grid), default=0) > MOST_CELLS:
        raise BadInput(f"{source} has over {MOST_CELLS:,} cells. Is it the right file?")
    return _tidied(language, _turned(_tidied(language, _turned(grid))))


def _over_columns(language: Language, line: str, below: list[str]) -> str:
    """Turn ranges that head columns into the places of the cards as they are read across."""
    spans = [range(int(first), int(last) + 1) for first, last in _RANGE.findall(line)]
    if (
        len(spans) < 2
        or _count_cards(language, line)
        or max((_count_cards(language, each) for each in below), default=0) != len(spans)
    ):
        return line
    return " ".join(f"{place}." for row in zip_longest(*spans) for place in row if place)


def _count_cards(language: Language, text: str) -> int:
    return sum(isinstance(term, Card) for term, _ in _read(language, text, strict=True))


def _turned(grid: CellRows) -> CellRows:
    return [list(column) for column in zip_longest(*grid, fillvalue=_Cell(""))]


def _tidied(language: Language, series: CellRows) -> CellRows:
    """Take rows, or columns. Join each of suits to its ranks, and drop those of notes."""
    series = [each for each in series if not _is_aside(each)]
    for at, suits in enumerate(series):
        named = [n for n, cell in enumerate(suits) if card_from(language, "A", cell.text)]
        if len(named) < MOST_TITLED:
            continue
        # The nearest of those that hold the most ranks.
        others = sorted(range(len(series)), key=lambda other: abs(other - at))
        ranks = max(
            (series[n] for n in others),
            key=lambda c: sum(bool(rank_in(language, c[n].text)) for n in named),
        )
        for n in named:
            if card := card_from(language, ranks[n].text, suits[n].text):
                suits[n], ranks[n] = suits[n]._replace(text=str(card)), _Cell("")
    return series


def _is_aside(series: list[_Cell]) -> bool:
    """Know a column of notes by its heading, and a program's own count of rows by its zero."""
    texts = [cell.text for cell in series if cell.text]
    if texts[-SIZE:] == [str(n) for n in range(SIZE)]:
        return True
    headings = [column_of(text) for text in texts[:3]]
    return Column.NOTE in headings and not {*headings} - {Column.NOTE, None}


def _terms(language: Language, row: list[_Cell]) -> Iterator[_Term]:
    """`stack list` writes each card twice, as a code and in words, and so may a spreadsheet."""
    spelt = [each for cell in row for each in _scanned(language, cell)]
    kinds = Counter(type(term.value) for term, _ in spelt)
    if kinds[str] and kinds[int] <= 2 and not kinds[Card]:  # A title, as "Mnemonica, 2004".
        spelt = [(term._replace(in_words=True), spelling) for term, spelling in spelt]
    for (term, spelling), (last, last_spelling) in zip(spelt, [(None, ""), *spelt], strict=False):
        again = last and isinstance(term.value, Card) and term.value == last.value
        if not again or spelling == last_spelling:
            yield term


def _scanned(language: Language, cell: _Cell) -> Iterator[tuple[_Term, str]]:
    text = _SPACED_CARD.sub(
        lambda card: str(card_from(language, card[1], card[2]) or card[0]), cell.text
    )
    found = _read(language, text := _RANGE.sub(_counted_out, text), strict=True)
    if is_prose := any(term is Word.TALK for term, _ in found):
        found = _read(language, text, strict=False)  # "As" is now a word, unless it is in capitals.
    in_words = is_prose and not any(isinstance(term, Card) for term, _ in found)
    for term, spelling in found:
        if isinstance(term, Card):
            yield _Term(term, cell.line, in_words), spelling
        elif isinstance(term, Number) and (spelling[-1].isdigit() or not is_prose):
            yield _Term(abs(term.value), cell.line, in_words), spelling
        elif not isinstance(term, PhraseRole):
            in_words |= is_prose
            yield _Term(spelling, cell.line), spelling


def _read(language: Language, text: str, strict: bool) -> list[tuple[object, str]]:
    scanner = Scanner(text, lexicon(language), Origin.KEYS, strict)
    return [(term, scanner.current()) for term, _ in scanner]


def _counted_out(span: re.Match[str]) -> str:
    first, last = int(span[1]), int(span[2])
    if not first < last:
        return span[0]
    return "" if last - first + 1 == SIZE else "".join(f"{n}, " for n in range(first, last + 1))
