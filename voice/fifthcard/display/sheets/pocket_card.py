"""A code for second sight, the size of a playing card."""

from collections.abc import Iterable
from html import escape

from fifthcard_engine import Card
from fifthcard_grammars.language import Language
from fifthcard_grammars.signals import Signals, grouped

from .markup import SIGNS, cards, page, rank_sign, table, word


def pocket_card(language: Language, signals: Signals) -> str:
    tables = (
        table((escape(each.said), _briefly(language, each.cards)) for each in part.choices)
        for part in signals.parts
    )
    blanks = signals.frame.translate(str.maketrans("{}", "[]"))
    pocket = f'<div class="pocket"><p>{escape(blanks)}</p>{"".join(tables)}</div>'
    return page(
        language, word(language, "pocket_title"), f"<p>{word(language, 'pocket_note')}</p>", pocket
    )


def _briefly(language: Language, allowed: Iterable[Card]) -> str:
    suits, ranks, left = grouped(allowed)
    signs = (*(SIGNS[suit] for suit in suits), *(rank_sign(language, rank) for rank in ranks))
    return " ".join((*signs, cards(language, left))).strip()
