"""A code on one page: how to arrange, how to read, its tables and an example."""

import math
from collections.abc import Sequence
from functools import partial
from html import escape

from fifthcard_engine import Card, Convention, Suit
from fifthcard_engine.cards import JOKERS
from fifthcard_engine.codes import Code, Worked
from fifthcard_engine.codes.kleber import NUMBERS, Kleber, Sums
from fifthcard_grammars import explaining
from fifthcard_grammars.language import Language

from .markup import SIGNS, cards, heading, numbered, page, rank_sign, table, word

EXAMPLE = [Card.from_code(code) for code in ("QS", "2S", "7H", "7C", "AD")]
RANKS = range(1, 14)
ORDERS_A_LINE = 12


def crib(language: Language, code: Code, name: str, deck: int | None = None) -> str:
    """`deck` is the size of a deck of numbers, for Kleber's code."""
    title = word(language, "crib_title", convention=escape(name))
    if isinstance(code, Kleber) and deck:
        hand = [3, 17, 31, 48, deck]
        sums = code.hide(hand)
        numbers = f"<p>{word(language, 'numbered_deck', deck=deck)}</p>"
        example = _example(language, hand, sums.row, sums.hidden, sums, code)
        return page(language, title, numbers, *_kleber(language, code, deck), example)
    worked = code.working(code.rows(EXAMPLE)[0])
    example = _example(language, EXAMPLE, worked.shown, worked.hidden, worked, code)
    if isinstance(code, Kleber):
        return page(
            language, title, _numbers(language), *_kleber(language, code, len(code.deck)), example
        )
    assert isinstance(code, Convention)
    return page(language, title, *_cheney(language, code), example)


def _cheney(language: Language, convention: Convention) -> list[str]:
    sign = partial(rank_sign, language)
    ranks = sorted(RANKS, key=lambda rank: convention.height(Card(rank, Suit.CLUBS)))
    sorting = word(
        language,
        f"sort_by_{convention.sort}",
        ranks=" ".join([*map(sign, ranks[:3]), "&hellip;", *map(sign, ranks[-3:])]),
        suits=escape(" < ".join(language.suit(Suit(letter)) for letter in convention.suits)),
    )
    if convention.key == "sum":
        laying = word(language, "key_by_sum")
    else:
        laying = word(language, "key_at", nth=language.number(convention.key, nth=True))
    orders = table(
        (f"+{steps}", escape(language.order(order)))
        for steps, order in enumerate(convention.orders, 1)
    )
    return [
        heading(language, "arranging")
        + numbered([word(language, "find_pair"), word(language, "hide"), sorting, laying]),
        heading(language, "reading")
        + numbered([word(language, "read_key"), word(language, "count_on")]),
        heading(language, "clock_and_orders")
        + f'<div class="beside">{_clock(language)}{orders}</div>',
    ]


def _kleber(language: Language, code: Kleber, deck: int) -> list[str]:
    signals = (deck - 5) // 5 + 1  # The highest card has all four of the others below it.
    rows: list[list[object]] = []
    for first in range(0, signals, ORDERS_A_LINE):
        line = range(first, min(first + ORDERS_A_LINE, signals))
        rows.append([word(language, "signal"), *(f"<b>{signal}</b>" for signal in line)])
        for coin, orders in code.orders.items():
            label = escape(language.names["coins"][coin]) if coin else word(language, "order")
            rows.append([label, *("".join(str(h + 1) for h in orders[signal]) for signal in line)])
    laying = "kleber_lay_with_coin" if any(code.coins) else "kleber_lay"
    reading = "kleber_order_with_coin" if any(code.coins) else "kleber_order"
    return [
        heading(language, "arranging")
        + numbered(map(partial(word, language), ("kleber_hide", "kleber_signal", laying))),
        heading(language, "reading")
        + numbered(map(partial(word, language), (reading, "kleber_extra", "kleber_count"))),
        heading(language, "orders")
        + f"<p>{word(language, 'orders_note')}</p>"
        + table(rows, "tight"),
    ]


def _numbers(language: Language) -> str:
    suits = ([SIGNS[suit], *(NUMBERS[Card(rank, suit)] for rank in RANKS)] for suit in Suit)
    black, red = (NUMBERS[joker] for joker in JOKERS)
    grid = table(
        [["", *(f"<b>{rank_sign(language, rank)}</b>" for rank in RANKS)], *suits], "tight"
    )
    return f"{grid}<p>{word(language, 'joker_numbers', black=black, red=red)}</p>"


def _example(
    language: Language,
    hand: Sequence[Card | int],
    shown: Sequence[Card | int],
    hidden: Card | int,
    worked: Worked | Sums,
    code: Code,
) -> str:
    line = word(
        language,
        "example_hand",
        hand=cards(language, hand),
        shown=cards(language, shown),
        hidden=cards(language, [hidden]),
    )
    steps = explaining.steps(language, worked, code)
    return f"{heading(language, 'example')}<p>{line}</p>{numbered(map(escape, steps))}"


def _clock(language: Language) -> str:
    hours = "".join(
        f'<text x="{80 * math.sin(rank * math.tau / 13):.0f}" '
        f'y="{5 - 80 * math.cos(rank * math.tau / 13):.0f}">{rank_sign(language, rank)}</text>'
        for rank in RANKS
    )
    return (
        '<svg viewBox="-100 -100 200 200" text-anchor="middle" role="img" '
        f'aria-label="{word(language, "clock")}"><g fill="none" stroke="#111"><circle r="97"/>'
        f'<path d="M0-50A50 50 0 0 1 50 0m-7-10 7 10 6-11" stroke-width="2"/></g>{hours}</svg>'
    )
