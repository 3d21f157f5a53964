"""Cards in a list or a spreadsheet, and the headings and numbers around them that are no cards."""

import csv
import re
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from fifthcard_engine import Card
from fifthcard_engine.codes import ROW
from fifthcard_engine.utterances import Origin, Vocabulary
from fifthcard_grammars.language import ENGLISH, Language, language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import RANK_SIGNS, SUIT_LETTERS, SUIT_SIGNS, words
from fifthcard_grammars.scanner import Scanner

DELIMITERS = "\t;|,"
LONGEST_ROW = 10_000
# Not "#12", a heading of "#", or a spreadsheet's "#N/A".
COMMENT = re.compile(r"#(?!\d| *[,;|\t]|N/A|[A-Z/0]+[!?]).*")
_OPEN_CELL = re.compile(rf'(?:^|[{DELIMITERS}])"(?:[^"]|"")*$')
_NTH = ("first", "second", "third", "fourth")
_COUNTED = "round|hand|trick|row|show|game|part|example"
_SMALL = "one|two|three|four|five|six|seven|eight|nine|ten"
_TITLE = re.compile(
    rf"(?i)[*_=\s-]*(?:{_COUNTED})\s*#?(?:\d+|{_SMALL})\b[*_=]*"
    r"(?:\s*[:.,;|)\u2013-]|[*_=\s]*$|\s+(?=\(|\w{1,2}[cdhs♠-♧](?!\w)|\w+ of\b))"
)
_MARKER = re.compile(r"\(?(\d{1,5})(?:[.):](?!\d\d)|\s*[\t,;|]|\s+-|(?=\s))\s*")
_INNER_MARKER = re.compile(r"(?<=\s)\(?(\d{1,5})[.)]\s")


class Column(Enum):
    """What a heading may say that a column holds."""

    HIDDEN = r"(hidden|secret|fifth|5th)( card)?|(card|c)\W?5|answer|reveal(ed)?|result"
    CARD = r"(card|c)\W?[1-4]|(first|second|third|fourth|1st|2nd|3rd|4th)( card)?"
    CARDS = r"cards?|shown( cards)?|cards shown"
    RANK = r"(card )?(rank|value)"
    SUIT = r"(card )?suit"
    COUNT = rf"#|no\.?|number|pos(ition)?\.?|order|index|id|date|{_COUNTED}"
    NOTE = r"(notes?|comments?|remarks?|mnemonics?|images?|pegs?|story|hints?|description)"


@lru_cache
def column_of(heading: str) -> Column | None:
    tidy = " ".join(heading.lower().replace("_", " ").strip("*: ").split())
    return next((each for each in Column if re.fullmatch(each.value, tidy)), None)


def delimiter_of(text: str) -> str:
    return max(DELIMITERS, key=text.count)


def cells_of(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


@cache
def lexicon(language: Language) -> Lexicon:
    return Lexicon(language, Vocabulary.STACK_TRICK)


def names_a_card(language: Language, text: str) -> bool:
    return any(isinstance(term, Card) for term, _ in Scanner(text, lexicon(language), Origin.KEYS))


def _folded(cell: str) -> str:
    """Return a cell as the lexicon would have it, if it is one word."""
    return "".join(words(cell)) if cell.strip(".").isalpha() else cell.lower()


def rank_in(language: Language, cell: str) -> int | None:
    word = _folded(cell)
    numbered = {"1": 1, "11": 11, "12": 12, "13": 13}
    return RANK_SIGNS.get(word) or lexicon(language).ranks.get(word) or numbered.get(word)


def card_from(language: Language, rank: str, suit: str) -> Card | None:
    """Read a card from two cells, such as "A" and "Spades"."""
    word = _folded(suit).rstrip(".\ufe0f")
    found = lexicon(language).suits.get(word) or SUIT_SIGNS.get(word) or SUIT_LETTERS.get(word)
    return Card(number, found) if found and (number := rank_in(language, rank)) else None


class Header(NamedTuple):
    """The first line of a table of rounds. Its headings are English, whatever its cards are."""

    delimiter: str
    headings: list[str]

    @classmethod
    def of(cls, line: str) -> "Header | None":
        if len(line) > LONGEST_ROW or (delimiter := delimiter_of(line)) not in line:
            return None
        columns = [column_of(cell) for cell in cells_of(line, delimiter)]
        named = set(columns) - {None}
        has_cards = Column.CARDS in named or {Column.RANK, Column.SUIT} <= named
        if columns.count(Column.CARD) >= ROW or (has_cards and len(named) > 1):
            return (
                None
                if names_a_card(language(ENGLISH), line)
                else cls(delimiter, cells_of(line, delimiter))
            )
        return None

    def holds(self, line: str) -> bool:
        return not line or (self.delimiter in line and len(line) <= LONGEST_ROW)

    def shown(self, language: Language, line: str) -> list[str]:
        ranks, suits = self._under(line, Column.RANK), self._under(line, Column.SUIT)
        pairs = zip(ranks, suits, strict=False)
        cards = self._under(line, Column.CARD) or self._under(line, Column.CARDS)
        return cards or [
            str(card_from(language, rank, suit) or f"{rank} {suit}") for rank, suit in pairs
        ]

    def hidden(self, line: str) -> list[str]:
        return self._under(line, Column.HIDDEN)

    def _under(self, line: str, wanted: Column) -> list[str]:
        """Return cells in the order of their headings, wherever "Card 1" stands."""
        # Commas in a last column that nobody quoted have parted it into several cells.
        headings = chain(self.headings, repeat(self.headings[-1]))
        cells = zip(headings, cells_of(line, self.delimiter), strict=False)
        found = [(_place(head), text) for head, text in cells if text and column_of(head) is wanted]
        return [text for _, text in sorted(found, key=lambda cell: cell[0])]


def _place(heading: str) -> int:
    numbered = (n for n, nth in enumerate(_NTH, 1) if re.search(f"(?i){n}|{nth}", heading))
    return next(numbered, 0)


def records(lines: Iterator[str]) -> Iterator[str]:
    """Yield a table's rows, of which one may take several lines if a cell has line breaks."""
    for line in lines:
        while len(line) < LONGEST_ROW and line.count('"') % 2 and _OPEN_CELL.search(line):
            if (more := next(lines, None)) is None:
                break
            line += f" {more}"
        yield line


class Numbering:
    """Headings such as "Round 2" and the numbers of a list, which would pass for ranks."""

    def __init__(self, language: Language) -> None:
        self._language, self._count = language, 0

    def removed(self, line: str) -> str:
        if title := _TITLE.match(line):
            line = line[title.end() :].lstrip("* ")
        if (marker := _MARKER.match(line)) and _is_a_marker(self._language, marker, self._count):
            self._count = int(marker[1])
            return _INNER_MARKER.sub(self._if_next, line[marker.end() :])
        return line

    def _if_next(self, marker: re.Match[str]) -> str:
        if int(marker[1]) != self._count + 1:
            return marker[0]
        self._count += 1
        return ""


def _is_a_marker(language: Language, marker: re.Match[str], count: int) -> bool:
    """In "2 of hearts" and "27. Thank you", the number is speech."""
    rest = marker.string[marker.end() :][:LONGEST_ROW]
    in_turn, marked = int(marker[1]) in (1, count + 1), marker[0].rstrip()[-1] in ".):"
    first = next(iter(Scanner(rest[:40], lexicon(language), Origin.KEYS)), (None,))[0]
    if isinstance(first, Card):
        return in_turn or marked or marker[0].rstrip(" ")[-1] in DELIMITERS
    return in_turn and marked and (names_a_card(language, rest) or len(rest.split()) > 1)
