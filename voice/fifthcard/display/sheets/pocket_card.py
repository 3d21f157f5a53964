"""A code for second sight, the size of a playing card."""

from collections.abc import Iterable
from html import escape

from fifthcard_engine import Card
from fifthcard_grammars.signals import Signals, grouped

from .markup import SIGNS, cards, page, rank_sign, table, word


def pocket_card(signals: Signals) -> str:
    tables = (
        table((escape(each.said), _briefly(each.cards)) for each in part.choices)
        for part in signals.parts
    )
    blanks = signals.frame.translate(str.maketrans("{}", "[]"))
    pocket = f'<div class="pocket"><p>{escape(blanks)}</p>{"".join(tables)}</div>'
    return page(word("pocket_title"), f"<p>{word('pocket_note')}</p>", pocket)


def _briefly(allowed: Iterable[Card]) -> str:
    suits, ranks, left = grouped(allowed)
    return " ".join((*(SIGNS[suit] for suit in suits), *map(rank_sign, ranks), cards(left))).strip()
