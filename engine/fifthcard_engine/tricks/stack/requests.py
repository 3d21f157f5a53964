"""What an utterance asks of a stacked deck: a card, a number, or a card at a number."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ...cards import DECK, Card, Row
from ...entry import Belief, Draft, Scene, last_number
from ...utterances import Number, Reading, Tokens, Utterance, Word, names_a_card, numbers_in

SCENE = Scene(length=2, cued=True, answering=True)  # The last card that was named, and the next.
LINKS = (Word.AT, Word.IS, Word.LEAD_IN, Word.TALK)  # Noise may be half of the number.


class Placing(NamedTuple):
    """Any card at any number."""

    card: Card
    position: int | None  # None if the words stopped at "at".


class Other(Enum):
    NOTHING = auto()
    UNFINISHED = auto()
    UNCLEAR = auto()


Request = Card | int | Placing | Other
Weighed = Iterator[tuple[Request, float]]


def requests(
    utterance: Utterance, belief: Belief, before: Row, replying: bool
) -> list[tuple[Request, float]]:
    """Return what may have been asked for, likeliest first.

    The belief has heard the utterance, on top of the card that was named `before`. A number amid
    talk is only talk, unless the speaker is `replying` to a question or mending an answer.
    """
    cards = list(_cards(utterance, belief, before))
    found: dict[Request, float] = defaultdict(float)
    for tokens, likelihood, _ in utterance.readings:
        at_a_number = Word.AT in tokens and Word.BOTTOM not in tokens
        if names_a_card(tokens) and (at_a_number or numbers_in(tokens)):
            meanings = list(_placings(tokens, utterance))
        elif numbers_in(tokens) and Word.TALK in tokens and not replying:
            meanings = [(Other.NOTHING, 1.0)]
        elif numbers_in(tokens):
            number = last_number(tokens)
            meanings = [(Other.UNCLEAR if number is None else number, 1.0)]
        else:
            meanings = cards
        for request, weight in meanings:
            found[request] += likelihood * weight
    return sorted(found.items(), key=lambda each: -each[1])


def _cards(utterance: Utterance, belief: Belief, before: Row) -> Weighed:
    cards: dict[Request, float] = defaultdict(float)
    for draft, weight in belief.drafts:
        is_old = draft.row == before and not set(before) & set(utterance.cards)
        cards[Other.NOTHING if is_old and not draft.open else _card_in(draft, before)] += weight
    if cards[Other.NOTHING] < 0.5:  # It is a request, and only the sound may say otherwise.
        cards[Other.NOTHING] *= 1 - utterance.weigh(names_a_card).get(True, 0.0)
    total = sum(cards.values())
    return ((card, weight / total) for card, weight in cards.items())


def _card_in(draft: Draft, before: Row) -> Card | Other:
    if draft.open:
        return Other.UNFINISHED
    if not draft.row:
        return Other.NOTHING
    card, is_one = draft.row[-1], len(draft.row) <= len(before) + 1
    return card if isinstance(card, Card) and card in DECK and is_one else Other.UNCLEAR


def _placings(tokens: Tokens, utterance: Utterance) -> Weighed:
    """Hear the card and the number apart, so that a correction changes only its own half."""
    halves = _halves(tokens)
    position = last_number(halves[1]) if halves else None
    if halves is None or (halves[1] and position is None):
        yield Other.UNCLEAR, 1.0
        return
    belief = Belief().hear(replace(utterance, readings=(Reading(halves[0]),)), SCENE)
    named = belief.share(lambda draft: bool(draft.row))
    if named < 0.5:
        yield Other.UNCLEAR, 1.0
        return
    for draft, weight in belief.drafts:
        card = _card_in(draft, ())
        if draft.row:
            yield (
                Placing(card, position) if isinstance(card, Card) else Other.UNCLEAR,
                weight / named,
            )


def _halves(tokens: Tokens) -> tuple[Tokens, Tokens] | None:
    """Return the words for the card and those for the number, if only links lie between."""
    cards = [n for n, token in enumerate(tokens) if names_a_card((token,))]
    numbers = [n for n, token in enumerate(tokens) if isinstance(token, Number)] or [len(tokens)]
    card_first = cards[-1] < numbers[0]
    end, start = (cards[-1] + 1, numbers[0]) if card_first else (numbers[-1] + 1, cards[0])
    between = tokens[end:start]
    if end > start or not set(between) <= set(LINKS) or Word.AT in between[:-1]:
        return None
    return (tokens[:end], tokens[start:]) if card_first else (tokens[start:], tokens[:end])
