"""Reading the trick's scripts, and dealing cards and numbers into them."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from pathlib import Path
from random import Random
from typing import NamedTuple

from fifthcard_engine import DECK, Card
from fifthcard_engine.stacks import SIZE
from fifthcard_engine.tricks.needs import Value
from fifthcard_grammars.language import Language

from ..shows.scripts import BLANK, Script, in_form, part_of, read
from ..shows.scripts import folder as five_card_folder

CUT, DEAL = "CUT", "DEAL"
CARD_KEYS, NUMBER_KEYS = "agk", "nm"


class Stage(IntEnum):
    CHOOSING = auto()
    CUTTING = auto()
    DEALING = auto()


class Line(NamedTuple):
    pause: float
    speaker: str
    text: str
    values: frozenset[Value]  # Those of its blanks.
    stage: Stage


class Show(NamedTuple):
    card: Card
    number: int
    lines: list[Line]


def folder(language: Language) -> Path:
    return five_card_folder(language) / "any-card"


def scripts(language: Language) -> Iterator[Script]:
    for path in sorted(folder(language).glob("*.txt")):
        yield from read(path)


def dealt(script: Script, language: Language, rng: Random) -> Show:
    cards, numbers = rng.sample(DECK, len(CARD_KEYS)), rng.sample(range(1, SIZE + 1), 2)
    values = dict[str, Value](zip(CARD_KEYS + NUMBER_KEYS, [*cards, *numbers], strict=True))
    lines, stage = [], Stage.CHOOSING
    for line in script.rounds[0]:
        if line in (CUT, DEAL):
            stage = Stage.CUTTING if line == CUT else Stage.DEALING
            continue
        pause, speaker, text = line.split(" ", 2)
        named = frozenset(values[key] for key, *_ in BLANK.findall(text))
        lines.append(Line(float(pause), speaker, _filled(text, values, language), named, stage))
    return Show(cards[0], numbers[0], lines)


def _filled(text: str, values: dict[str, Value], language: Language) -> str:
    def name(blank: re.Match[str]) -> str:
        value, part = values[blank[1]], blank[2]
        text = part_of(value, part, language) if isinstance(value, Card) else language.number(value)
        return in_form(text, blank[3], language)

    return BLANK.sub(name, text)
