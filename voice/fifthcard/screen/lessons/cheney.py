"""Cheney's trick in five steps, with the convention's rule wherever it decides one."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from fifthcard_engine import Card, Convention, Suit
from fifthcard_engine.cards import ACE
from fifthcard_engine.codes import ROW
from fifthcard_engine.codes.cheney import Working
from fifthcard_grammars import explaining
from fifthcard_grammars.language import Language

from ..words import word
from .parts import Json, spread, steps


def taught(language: Language, worked: Working, convention: Convention) -> list[Json]:
    key, hidden = worked.key, worked.hidden
    hand = sorted([*worked.shown, hidden], key=convention.height)
    captions = {key: word(language, "key"), hidden: word(language, "hidden")} | {
        card: language.order(height) for card, height in zip(worked.rising, "LMH", strict=True)
    }

    clock = {"clock": [key.advanced(n).rank for n in range(worked.steps + 1)]}
    orders = {"orders": [language.order(each) for each in convention.orders]}
    others = [card for card in worked.shown if card != key]
    pictures = {
        "pair": [spread(hand, {}, faded=others)],
        "clock": [spread([key], captions), clock, spread([hidden], captions)],
        "sort": [spread(worked.rising, captions)],
        "signal": [spread(others, captions), orders | {"chosen": worked.steps}],
        "row": [spread([*worked.shown, hidden], captions, faded=[hidden])],
    }
    rules = {
        "clock": [word(language, "rule_clock")] * (worked.wraps or key.rank == ACE),
        "sort": list(_sorting_rules(language, worked.rising, convention)),
        "row": [_key_rule(language, worked)] * (convention.key == "sum"),
    }
    return steps(explaining.lesson(language, worked), pictures, rules)


def _sorting_rules(
    language: Language, cards: Sequence[Card], convention: Convention
) -> Iterator[str]:
    suits = ", ".join(language.suit(Suit(letter)) for letter in convention.suits)
    pairs = list(combinations(cards, 2))
    if convention.sort == "suit":
        yield word(language, "rule_by_suit", suits=suits)
        pairs = [(one, other) for one, other in pairs if one.suit == other.suit]
    elif any(one.rank == other.rank for one, other in pairs):
        yield word(language, "rule_tie", suits=suits)
    if any((one.rank == ACE) != (other.rank == ACE) for one, other in pairs):
        yield word(language, f"rule_ace_{convention.ace}")


def _key_rule(language: Language, worked: Working) -> str:
    ranks = [card.rank for card in worked.shown]
    return word(
        language,
        "rule_key_by_sum",
        ranks=" + ".join(map(str, ranks)),
        sum=sum(ranks),
        remainder=sum(ranks) % ROW,
        nth=language.number(worked.key_place, nth=True),
    )
