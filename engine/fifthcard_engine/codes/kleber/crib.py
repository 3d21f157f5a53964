"""Kleber's code on one page."""

from ...cards import ACE, JOKERS, KING, Card, Suit
from ..figures import Bold, Crib, CribPart, Grid, Heading
from ..text import RankSign, Text, text
from .sums import NUMBERS, Orders, signals_in, written

RANKS = range(ACE, KING + 1)
ORDERS_A_LINE = 12


def crib_for_cards(orders: Orders) -> Crib:
    suits = ([suit, *(NUMBERS[Card(rank, suit)] for rank in RANKS)] for suit in Suit)
    grid = Grid([["", *(Bold(RankSign(rank)) for rank in RANKS)], *suits])
    black, red = (NUMBERS[joker] for joker in JOKERS)
    return _crib(orders, len(NUMBERS), [grid, text("sheets.joker_numbers", black=black, red=red)])


def crib_for_numbers(orders: Orders, deck: int) -> Crib:
    return _crib(orders, deck, [text("sheets.numbered_deck", deck=deck)])


def _crib(orders: Orders, deck: int, numbering: list[CribPart]) -> Crib:
    ending = "_with_coin" if any(orders) else ""
    arranging = ("kleber_hide", "kleber_signal", f"kleber_lay{ending}")
    reading = (f"kleber_order{ending}", "kleber_extra", "kleber_count")
    return Crib(
        arranging=[Text(f"sheets.{name}") for name in arranging],
        reading=[Text(f"sheets.{name}") for name in reading],
        exercise=Text("sheets.read_signal_instructions"),
        above=numbering,
        below=[Heading(Text("sheets.orders")), Text("sheets.orders_note"), _grid(orders, deck)],
    )


def _grid(orders: Orders, deck: int) -> Grid:
    signals = signals_in(deck)
    rows: list[list[object]] = []
    for first in signals[::ORDERS_A_LINE]:
        line = signals[first : first + ORDERS_A_LINE]
        rows.append([Text("sheets.signal"), *map(Bold, line)])
        for coin in orders:
            label = Text(f"names.coins.{coin}" if coin else "sheets.order")
            rows.append([label, *(written(orders[coin][signal]) for signal in line)])
    return Grid(rows)
