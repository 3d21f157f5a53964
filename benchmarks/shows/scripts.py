"""Reading a language's scripts, and dealing cards into them. docs/scripts.md has the format."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from fifthcard_engine import DECK, Card, Convention, arrangements
from fifthcard_engine.cards import JACK, JOKER
from fifthcard_grammars.language import LANGUAGES, Language
from fifthcard_grammars.notation import NOISE

ROW_KEYS = "abcd"
READ_KEYS = (*ROW_KEYS, *(f"x{key}" for key in ROW_KEYS), "e")
DRILLS = "drills"  # Single points of the manual. They are fitted to, and never measured on.
STUDIED = "studied"  # Their failures have been read, so none is held out.
UNSEEN = "strangers"  # Nothing by this file's writer is fitted to.
HELD_OUT_EVERY = 5
UNALIKE = 0.08  # The share of misreadings that have neither the right rank nor the right suit.
REVEAL = "REVEAL"
BLANK = re.compile(r"\{(\w+)(?:\.(\w+))?(?::(\w+))?\}")  # Its key, its part and its form.


class Script(NamedTuple):
    """One show, with blanks for its cards."""

    file: str
    number: int
    options: dict[str, str]
    rounds: list[list[str]]

    @property
    def is_drill(self) -> bool:
        return self.file.startswith(DRILLS)

    @property
    def held_out(self) -> bool:
        if self.file.startswith((DRILLS, STUDIED)):
            return False
        return self.file == UNSEEN or self.number % HELD_OUT_EVERY == 0


class Line(NamedTuple):
    pause: float
    speaker: str
    text: str
    keys: tuple[str, ...]  # Of the cards that it names whole.
    descriptions: tuple[str, ...]  # What it says of cards of the row that it does not name.


@dataclass(frozen=True)
class Round:
    cards: dict[str, Card]
    before: list[Line]  # The reveal.
    after: list[Line]

    @property
    def row(self) -> tuple[Card, ...]:
        extra = any("e" in line.keys for line in self.before)
        return tuple(self.cards[key] for key in ROW_KEYS + "e" * extra)


def folder(language: Language) -> Path:
    return Path(str(LANGUAGES)) / language.code / "shows"


def scripts(language: Language) -> Iterator[Script]:
    for path in sorted(folder(language).glob("*.txt")):
        yield from read(path)


def read(path: Path) -> Iterator[Script]:
    for number, text in enumerate(re.split(r"(?m)^show\b", path.read_text("utf-8"))[1:]):
        head, *rounds = re.split(r"(?m)^round *$", text)
        options = dict(word.split("=", 1) for word in shlex.split(head))
        lines = [[line.strip() for line in each.splitlines() if line.strip()] for each in rounds]
        yield Script(path.stem, number, options, lines)


def dealt(script: Script, language: Language, rng: Random, unalike: float = 0.0) -> list[Round]:
    rounds = []
    for lines in script.rounds:
        cards, due = _deal("\n".join(lines), rng, unalike), lines.index(REVEAL)
        filled = [_filled(line, cards, language, rng) for line in lines if line != REVEAL]
        rounds.append(Round(cards, filled[:due], filled[due:]))
    return rounds


def _deal(text: str, rng: Random, unalike: float) -> dict[str, Card]:
    row, hidden = rng.choice(arrangements(rng.sample(DECK, 5), Convention()))
    cards = dict(zip(ROW_KEYS, row, strict=True), h=hidden)
    parts = defaultdict(set)
    for key, part, _ in BLANK.findall(text):
        parts[key].add(part)
    for key, true in zip(ROW_KEYS, row, strict=True):
        spare = [card for card in DECK if card not in cards.values()]
        other_suit = [card for card in spare if card.rank == true.rank]
        other_rank = [card for card in spare if card.suit == true.suit]
        # A slip that is mended by its suit alone had the right rank.
        if "suit" in parts[f"x{key}"] or parts[key] == {"suit"}:
            likely = other_suit
        elif "rank" in parts[f"x{key}"] or parts[key] == {"rank"}:
            likely = other_rank
        else:
            likely = spare if rng.random() < unalike else other_suit + other_rank
        cards[f"x{key}"] = rng.choice(likely or spare)
    spare = [card for card in DECK if card not in cards.values()]
    return cards | dict(zip("gkew", rng.sample(spare, 4), strict=True))


def _filled(line: str, cards: dict[str, Card], language: Language, rng: Random) -> Line:
    pause, speaker, text = line.split(" ", 2)
    keys, descriptions = [], []

    def name(blank: re.Match[str]) -> str:
        key, part, form = blank.groups()
        if key == "joker" or part == "vague":
            descriptions.append(_vaguely(cards.get(key), language, rng))
            return descriptions[-1]
        card = cards[key]
        if part is None:
            keys.append(key)
        return in_form(part_of(card, part, language), form, language)

    return Line(float(pause), speaker, BLANK.sub(name, text), tuple(keys), tuple(descriptions))


def in_form(name: str, form: str | None, language: Language) -> str:
    return language.fill(f"{{name:{form or ''}}}", name=name)


def part_of(card: Card, part: str | None, language: Language) -> str:
    return {
        None: language.card(card),
        "rank": language.rank(card.rank),
        "suit": language.suit(card.suit),
        "colour": language.colour(card.suit),
    }[part]


def _vaguely(card: Card | None, language: Language, rng: Random) -> str:
    if card is None:
        return language.rank(JOKER)
    rank, hear = language.rank(card.rank), language.hear
    kinds = [name for name, ranks in hear["kinds_of_card"].items() if card.rank in ranks]
    either = f"{language.rank(card.advanced(3).rank)} {hear['or']} {language.card(card)}"
    mumbled = language.names["card"].format(rank=rank, suit=NOISE)
    ways = [language.coloured(rank, card.suit), either, mumbled]
    return str(rng.choice(ways + kinds[:1] if card.rank >= JACK else ways))
