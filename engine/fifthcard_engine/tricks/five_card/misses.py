"""Why the hidden card was not the one that the row stood for. Only likely causes can be known."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ...cards import Card
from ...codes import CODES, ROW, Code, Secret
from .events import Miss

MOST_NAMED = 10  # Of the round's latest cards, among which the true row is looked for.


def diagnosis(shown: tuple[Card, ...], named: Sequence[Card], card: Card, code: Code) -> Miss:
    """`named` holds every card that was said in the round, whether or not it was taken."""
    others = (each for each in _other_rows(shown, named) if len({*each}) == ROW)
    fitting = (
        n for n, each in CODES.items() if each.deck == code.deck and each.signals(shown, card)
    )
    return Miss(
        shown,
        card,
        tuple(code.arranging_slips(shown, Secret(card))),
        tuple(fitting),
        next((row for row in others if code.signals(row, card)), ()),
    )


def _other_rows(shown: tuple[Card, ...], named: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    said = [*dict.fromkeys(named)][-MOST_NAMED:]
    yield from combinations(said, ROW)
    for card in said:
        yield from ((*shown[:index], card, *shown[index + 1 :]) for index in range(ROW))
