"""Which slip best explains a mistake in Cheney's trick."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

from ...cards import KING, Card
from ..rows import ROW, Slip
from .agreement import MOST_STEPS, Agreement, signals


def arranging_slips(row: Sequence[Card], hidden: Card, convention: Agreement) -> list[Slip]:
    """Name the slips of someone who hid a card and laid out a row that stands for another."""
    slips = [*dict.fromkeys(_arranging_slips(row, hidden, convention))]
    # Whatever else it was, two cards that changed places may have been the key and another.
    swaps = (_swapped(row, *pair) for pair in combinations(range(ROW), 2))
    if Slip.SWAPPED not in slips and any(signals(each, hidden, convention) for each in swaps):
        slips.insert(1, Slip.SWAPPED)
    return slips


def _arranging_slips(row: Sequence[Card], hidden: Card, convention: Agreement) -> Iterator[Slip]:
    key, others = convention.split(row)
    if key.suit == hidden.suit and hidden.steps_to(key) == convention.steps(others):
        yield Slip.WRONG_OF_PAIR
    if _fits_with_key_elsewhere(row, hidden, convention):
        yield Slip.KEY_PLACE
    if key.suit != hidden.suit:
        has_mate = any(card.suit == hidden.suit for card in others)
        yield Slip.KEY_PLACE if has_mate else Slip.WRONG_SUIT
    elif key.steps_to(hidden) > MOST_STEPS:
        yield Slip.WRONG_OF_PAIR
    else:
        yield from _counting_slips(row, hidden, convention, wraps=hidden.rank < key.rank)


def reading_slip(row: Sequence[Card], named: Card, convention: Agreement) -> Slip:
    """Name the slip of someone who read a correct row and named the wrong card."""
    key, others = convention.split(row)
    steps = convention.steps(others)
    if named.suit != key.suit:
        misplaced = _fits_with_key_elsewhere(row, named, convention)
        right_rank = named.rank == key.advanced(steps).rank
        return Slip.KEY_PLACE if misplaced and not right_rank else Slip.WRONG_SUIT
    if named == key.advanced(-steps):
        return Slip.BACKWARDS
    if _fits_with_key_elsewhere(row, named, convention):
        return Slip.KEY_PLACE
    return next(_counting_slips(row, named, convention, wraps=key.rank + steps > KING))


def _fits_with_key_elsewhere(row: Sequence[Card], card: Card, convention: Agreement) -> bool:
    return any(signals(row, card, replace(convention, key=key)) for key in range(1, ROW + 1))


def _counting_slips(
    row: Sequence[Card], card: Card, convention: Agreement, wraps: bool
) -> Iterator[Slip]:
    """Yield the particular causes before the general ones, since any of them looks like a swap."""
    key, others = convention.split(row)
    meant, signalled = key.steps_to(card), convention.steps(others)
    if any(signals(row, card, replace(convention, suits="".join(s))) for s in permutations("CDHS")):
        yield Slip.TIE_BREAK
    if signals(row, card, replace(convention, ace="high" if convention.ace == "low" else "low")):
        yield Slip.ACE
    if wraps and (abs(meant - signalled) == 1 or card.rank == KING):
        yield Slip.WRAP
    swaps = (_swapped(others, *pair) for pair in combinations(range(len(others)), 2))
    if any(convention.steps(each) == meant for each in swaps):
        yield Slip.SWAPPED
    yield Slip.COUNT


def _swapped(cards: Sequence[Card], first: int, second: int) -> list[Card]:
    swapped = list(cards)
    swapped[first], swapped[second] = cards[second], cards[first]
    return swapped
