"""The events of the five-card trick."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations, cycle

from ...cards import JOKERS, UNKNOWN, Card, Part, Row, Suit, of_rank, of_suit, options
from ...codes import CODES, ROW, Code, Secret, Slip
from ...events import Audience, Clearing, Event, Held, Name, Nth, Reset, Saying, say


class Doubt(StrEnum):
    FAINT = auto()
    IMPOSSIBLE = auto()
    TOO_MANY = auto()
    UNFINISHED = auto()
    JOKER = auto()


@dataclass(frozen=True)
class CardHeard(Event):
    kind = "card"
    position: int
    card: Card


@dataclass(frozen=True)
class Dropped(Event):
    """The card that was heard at this place no longer stands."""

    kind = "drop"
    position: int


@dataclass(frozen=True)
class Ask(Event):
    """A question about one card or, with no position, the whole row."""

    kind = "ask"
    position: int | None
    reason: Doubt
    heard: Row = ()

    @property
    def choices(self) -> list[Card]:
        """Return the two cards of one rank that the place is known to lie between, if it is."""
        slots = self.heard[self.position - 1 : self.position] if self.position else ()
        pairs = [
            s for s in slots if isinstance(s, Part) and s.rank is not None and len(s.cards) == 2
        ]
        wanted = pairs and self.reason is not Doubt.JOKER
        return sorted(options(pairs[0]), reverse=True) if wanted else []

    def facts(self) -> dict[str, object]:
        return super().facts() | ({"choices": self.choices} if self.choices else {})

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        if self.reason is Doubt.UNFINISHED:
            count = len(self.heard)
            yield say("cards_so_far" if count > 1 else "one_card", Audience.PRIVATE, count=count)
            if earpiece:
                yield say("last_card", Audience.SECRET, card=self.heard[-1])
        elif self.position is None:
            yield say(self.reason, Audience.PRIVATE)
        elif self.choices and self.choices[0] in JOKERS:
            yield say("which_joker", Audience.PRIVATE, nth=Nth(self.position))
        elif self.choices:
            first, second = (card.suit for card in self.choices)
            nth = Nth(self.position)
            yield say("which_suit", Audience.PRIVATE, nth=nth, first=first, second=second)
        else:
            line = "joker" if self.reason is Doubt.JOKER else "faint_card"
            yield say(line, Audience.PRIVATE, nth=Nth(self.position))


@dataclass(frozen=True)
class ReadBack(Event):
    """The row is said aloud, and the reveal follows unless the performer objects."""

    kind = "read_back"
    shown: Row

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("read_back", Audience.PRIVATE, cards=self.shown)


@dataclass(frozen=True)
class Countdown(Event):
    """A tap has filled the row, and the reveal follows unless another stops it."""

    kind = "countdown"
    shown: Row
    seconds: float


class Refusal(StrEnum):
    IN_ROW = auto()
    ROW_FULL = auto()
    IMPOSSIBLE = auto()
    UNFINISHED = auto()


@dataclass(frozen=True)
class Refused(Event):
    """A tap could not have its effect. Only the pad shows why."""

    kind = "refused"
    reason: Refusal
    card: Card | None = None


@dataclass(frozen=True)
class Reveal(Event):
    kind = "reveal"
    shown: Row
    secret: Secret
    again: bool = False  # It repeats or corrects the last reveal.

    @property
    def card(self) -> Card:
        return self.secret.card

    def facts(self) -> dict[str, object]:
        more = {"coin": self.secret.coin, "again": self.again}
        return {"shown": self.shown, "card": self.card} | {k: v for k, v in more.items() if v}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("reveal", card=self.card)
        if self.secret.coin:
            yield say("coin", coin=Name("coins", self.secret.coin))


@dataclass(frozen=True)
class Miss(Event):
    """The hidden card was really `card`. Any of several things may explain that."""

    kind = "miss"
    shown: Row
    card: Card
    slips: tuple[Slip, ...]  # The likeliest comes first.
    presets: tuple[str, ...] = ()
    other_row: Row = ()  # It fits, and can be made of cards that were named.

    def facts(self) -> dict[str, object]:
        return {**super().facts(), "slip": self.slips[0]}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("miss_heard", Audience.SECRET)
        yield say("read_back", Audience.SECRET, cards=self.shown)
        if self.other_row:
            yield say("miss_other_row", Audience.SECRET)
            yield say("read_back", Audience.SECRET, cards=self.other_row)
        yield say("miss", Audience.SECRET, card=self.card, slip=self.slips[0])
        yield from (say("miss_other", Audience.SECRET, slip=slip) for slip in self.slips[1:2])
        if self.presets:
            yield say("miss_presets", Audience.SECRET, presets=list(self.presets))


def repertory(code: Code) -> Iterator[Event]:
    """Yield events that between them hold every sentence that must be ready at once."""
    deck = sorted(code.deck)
    row = tuple(deck[:ROW])
    yield from (Reveal(row, Secret(card, coin)) for card in deck for coin in code.coins)
    halves = (*map(of_suit, Suit), *(of_rank(card.rank) for card in deck if card.rank))
    jokers = [Part(frozenset(JOKERS))] if code.has_jokers else []
    yield ReadBack((*deck, *dict.fromkeys(halves), *jokers, UNKNOWN))
    for position in range(1, ROW + 1):
        yield from (Ask(position, doubt) for doubt in (Doubt.FAINT, Doubt.JOKER))
        yield from (Ask(position, Doubt.FAINT, (either,) * ROW) for either in jokers)
        for suits in combinations(Suit, 2):
            yield Ask(position, Doubt.FAINT, (Part(frozenset(Card(1, s) for s in suits)),) * ROW)
    yield from (Ask(None, doubt) for doubt in (Doubt.FAINT, Doubt.IMPOSSIBLE, Doubt.TOO_MANY))
    yield from (Ask(None, Doubt.UNFINISHED, row[:count]) for count in range(2, ROW))
    yield from (Ask(None, Doubt.UNFINISHED, (card,)) for card in deck)
    yield from (Reset(why, row) for why in Clearing)
    yield Held(row)
    yield from (Miss(row, card, (slip, slip), (), row) for card, slip in zip(deck, cycle(Slip)))
    for count in range(1, len(CODES) + 1):
        yield from (Miss(row, row[0], (Slip.COUNT,), fits) for fits in combinations(CODES, count))
