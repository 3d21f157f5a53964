"""Rows to read, then hands to arrange, then their key on a page of its own."""

import random
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

from fifthcard_engine.codes import ROW, Method, Worked
from fifthcard_engine.codes.text import Text
from fifthcard_grammars.language import Language

from .markup import cards, heading, numbered, page, word, words

BOX, LINE = '<span class="box"></span>', '<span class="line"></span>'


def worksheet(language: Language, method: Method[Any], name: str, count: int, seed: int) -> str:
    chance, readings, arrangings, answers = random.Random(seed), [], [], []
    crib = method.crib
    to_read = [(crib.signal, 1), (Text("sheets.hidden_card"), 1)]
    if any(method.coins):
        to_read.append((Text("sheets.coin"), 1))
    to_arrange = [(Text("sheets.show"), ROW), (Text("sheets.to_hide"), 1)]
    for number in range(count):
        coin = chance.choice(method.coins) if any(method.coins) else None
        hand = chance.sample(method.deck, ROW + 1)
        ways = [method.working(row) for row in method.rows(hand, coin)]
        side = f" {escape(language.names['coins'][coin])}" if coin else ""
        if number < count / 2:
            way = chance.choice(ways)
            readings.append(cards(language, way.shown) + _boxes(language, to_read))
            answers.append(f"{cards(language, [way.hidden])} ({escape(way.signal)}){side}")
        else:
            arrangings.append(cards(language, hand) + side + _boxes(language, to_arrange))
            answers.append(_ways(language, ways))
    facts = {"convention": escape(name), "seed": seed}
    asked = replace(crib.exercise, fields={"convention": name, **crib.exercise.fields})
    parts = (
        ("read_heading", asked, readings, 1),
        ("arrange_heading", Text("sheets.arrange_instructions"), arrangings, len(readings) + 1),
    )
    return page(
        language,
        word(language, "worksheet_title", **facts),
        f'<p class="pupil">{word(language, "name")}{LINE}{word(language, "date")}{LINE}</p>',
        *(
            f"{heading(language, title)}<p>{words(language, instructions)}</p>"
            f'<div class="exercises">{numbered(exercises, first)}</div>'
            for title, instructions, exercises, first in parts
            if exercises
        ),
        f'<div class="key"><h1>{word(language, "key_title", **facts)}</h1>'
        f"{numbered(answers)}</div>",
    )


def _ways(language: Language, ways: Iterable[Worked[Any]]) -> str:
    return "<br>".join(
        word(
            language,
            "other_answer" if n else "answer",
            shown=cards(language, way.shown),
            hidden=cards(language, [way.hidden]),
        )
        for n, way in enumerate(ways)
    )


def _boxes(language: Language, counts: Iterable[tuple[Text, int]]) -> str:
    boxes = " ".join(words(language, label) + BOX * count for label, count in counts)
    return f'<span class="answer">{boxes}</span>'
