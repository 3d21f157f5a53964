"""Rows to read, then hands to arrange, then their key on a page of its own."""

import random
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from fifthcard_engine import Card
from fifthcard_engine.codes import ROW, Code, Coin, Worked
from fifthcard_engine.codes.cheney import Working
from fifthcard_engine.codes.kleber import Kleber, Reckoning
from fifthcard_grammars.language import Language

from .markup import cards, heading, numbered, page, word

BOX, LINE = '<span class="box"></span>', '<span class="line"></span>'


class Way(NamedTuple):
    shown: Sequence[Card | int]
    hidden: Card | int
    signal: str


def worksheet(
    language: Language, code: Code, name: str, count: int, seed: int, deck: int | None = None
) -> str:
    """`deck` is the size of a deck of numbers, for Kleber's code."""
    chance, readings, arrangings, answers = random.Random(seed), [], [], []
    signal = "signal" if isinstance(code, Kleber) else "steps"
    for number in range(count):
        coin = chance.choice(code.coins) if any(code.coins) else None
        hand, ways = _dealt(chance, code, deck, coin)
        side = f" {escape(language.names['coins'][coin])}" if coin else ""
        if number < count / 2:
            way = chance.choice(ways)
            boxes = {signal: 1, "hidden_card": 1} | ({"coin": 1} if coin else {})
            readings.append(cards(language, way.shown) + _boxes(language, boxes))
            answers.append(f"{cards(language, [way.hidden])} ({way.signal}){side}")
        else:
            arrangings.append(
                cards(language, hand) + side + _boxes(language, {"show": ROW, "to_hide": 1})
            )
            lines = (
                word(
                    language,
                    "other_answer" if n else "answer",
                    shown=cards(language, row),
                    hidden=cards(language, [hidden]),
                )
                for n, (row, hidden, _) in enumerate(ways)
            )
            answers.append("<br>".join(lines))
    facts = {"convention": escape(name), "seed": seed}
    parts = (
        ("read_heading", f"read_{signal}_instructions", readings, 1),
        ("arrange_heading", "arrange_instructions", arrangings, len(readings) + 1),
    )
    return page(
        language,
        word(language, "worksheet_title", **facts),
        f'<p class="pupil">{word(language, "name")}{LINE}{word(language, "date")}{LINE}</p>',
        *(
            f"{heading(language, title)}<p>{word(language, instructions, **facts)}</p>"
            f'<div class="exercises">{numbered(exercises, first)}</div>'
            for title, instructions, exercises, first in parts
            if exercises
        ),
        f'<div class="key"><h1>{word(language, "key_title", **facts)}</h1>'
        f"{numbered(answers)}</div>",
    )


def _dealt(
    chance: random.Random, code: Code, deck: int | None, coin: Coin | None
) -> tuple[Sequence[Card | int], list[Way]]:
    if isinstance(code, Kleber) and deck:
        sums = code.hide(numbers := chance.sample(range(1, deck + 1), ROW + 1))
        return numbers, [Way(sums.row, sums.hidden, str(sums.signal))]
    hand = chance.sample(code.deck, ROW + 1)
    workings = map(code.working, code.rows(hand, coin))
    return hand, [Way(each.shown, each.hidden, _signal(each)) for each in workings]


def _signal(worked: Worked) -> str:
    if isinstance(worked, Reckoning):
        return str(worked.sums.signal)
    assert isinstance(worked, Working)
    return f"+{worked.steps}"


def _boxes(language: Language, counts: dict[str, int]) -> str:
    boxes = " ".join(word(language, label) + BOX * count for label, count in counts.items())
    return f'<span class="answer">{boxes}</span>'
