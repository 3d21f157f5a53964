"""The kinds of question, and how an answer to each is marked."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ..cards import Card
from ..codes import ROW, Code, Coin, Secret, Slip, Worked
from ..codes.cheney import Working
from ..codes.convention import Convention
from ..stacks import SIZE, Sighting, Stebbins
from .progress import Item, Skill
from .sight import Asking


class Kind(StrEnum):
    READ = auto()
    ARRANGE = auto()
    DECK = auto()
    NEXT = auto()
    AT = auto()
    FIND = auto()
    PHRASE = auto()
    SIGHT = "second-sight"

    # One step of a hand each.
    VALUE = auto()
    PAIR = auto()
    AHEAD = auto()
    GAP = auto()
    HIDE = auto()
    SORT = auto()
    NUMBER = auto()
    ORDER = auto()


KINDS = {Skill.STACK: (Kind.NEXT, Kind.AT, Kind.FIND), Skill.CLOCK: (Kind.AHEAD, Kind.GAP)} | {
    skill: (Kind(skill),) for skill in Skill if skill.value in tuple(Kind)
}
# These are answered with some of the cards that were called.
FROM_THE_HAND = (Kind.ARRANGE, Kind.PAIR, Kind.HIDE, Kind.SORT, Kind.ORDER)

Solution = Worked | Sighting | Asking


class Reply(NamedTuple):
    cards: tuple[Card, ...] = ()
    number: int | None = None
    coin: Coin | None = None


NO_REPLY = Reply()


class Mark(NamedTuple):
    slip: Slip | None  # None is right.
    solution: Solution
    counted_start: bool = False  # It is what comes of counting the key itself as one.


@dataclass(frozen=True, slots=True)
class Problem:
    kind: Kind
    cards: tuple[Card, ...] = ()  # Those that the coach calls.
    solution: Solution | None = None  # With a real deck it is known only from the reply.
    answer: Reply = NO_REPLY  # A right one. There may be others.
    topics: tuple[str, ...] = ()
    signal: int | None = None  # The number that the question gives, if any.
    coin: Coin | None = None  # How the coin fell, if the row must signal it.

    @property
    def skill(self) -> Skill:
        return next(skill for skill, kinds in KINDS.items() if self.kind in kinds)

    @property
    def items(self) -> list[Item]:
        return [Item(self.skill, topic) for topic in self.topics]

    @property
    def cards_wanted(self) -> int:
        return ROW + 1 if self.kind is Kind.DECK else len(self.answer.cards)

    def practised_by(self, solution: Solution) -> tuple[str, ...]:
        """Return an answer's topics. A hand may have several right rows, each with its own."""
        if isinstance(solution, Worked) and self.kind in (Kind.ARRANGE, Kind.DECK):
            return solution.topics
        return self.topics

    def mark(self, reply: Reply, code: Code) -> Mark | None:
        """Return None if the reply cannot be an answer, such as a card from outside the hand."""
        said = reply.cards
        allowed = self.cards if self.kind in FROM_THE_HAND else self._deck(code)
        if not len(said) == len({*said} & {*allowed}) == self.cards_wanted:
            return None
        match self.kind, self.solution:
            case Kind.FIND, Sighting() as sought:
                number = reply.number or 0
                return Mark(_place_slip(number, sought), sought) if 1 <= number <= SIZE else None
            case _, Sighting() as sought:
                return Mark(_card_slip(said[0], sought), sought)
            case Kind.READ, Worked() as worked:
                named = Secret(said[0], reply.coin)
                slip = None if named == worked.secret else code.reading_slip(self.cards, named)
                return Mark(slip, worked, self._counted_start(reply, worked))
            case Kind.ARRANGE, _:
                (hidden,) = {*self.cards} - {*said}
                return _mark_row(said, Secret(hidden, self.coin), code)
            case _, Worked() as worked:
                slip = self._step_slip(reply, worked)
                return Mark(slip, worked, self._counted_start(reply, worked))
        return _mark_row(said[:ROW], Secret(said[ROW], self.coin), code)

    def _deck(self, code: Code) -> tuple[Card, ...]:
        return self.solution.stack.cards if isinstance(self.solution, Sighting) else code.deck

    def _counted_start(self, reply: Reply, worked: Worked) -> bool:
        match self.kind, worked:
            case Kind.READ | Kind.AHEAD, Working() as working:
                return reply.cards == (working.hidden.advanced(-1),)
            case Kind.GAP, Working() as working:
                return reply.number == working.steps + 1
        return False

    def _step_slip(self, reply: Reply, worked: Worked) -> Slip | None:
        match self.kind:
            case Kind.PAIR:
                return None if reply.cards[0].suit == reply.cards[1].suit else Slip.WRONG_SUIT
            case _ if reply == self.answer:
                return None
            case Kind.HIDE:
                return Slip.WRONG_OF_PAIR if isinstance(worked, Working) else Slip.WRONG_HIDDEN
            case Kind.SORT | Kind.ORDER:
                return Slip.SWAPPED
        return Slip.COUNT


def _mark_row(row: tuple[Card, ...], meant: Secret, code: Code) -> Mark:
    correct = [code.working(each) for each in code.rows([*row, meant.card], meant.coin)]
    for worked in correct:
        if (worked.shown, worked.secret) == (row, meant):
            return Mark(None, worked)
    slip = code.arranging_slip(row, meant)
    if not isinstance(code, Convention):
        return Mark(slip, correct[0])

    # Of several right rows, the correction gives the one nearest to what was tried.
    (key, others), hidden = code.split(row), meant.card

    def nearness(each: Working) -> tuple[bool, ...]:
        turned = slip is Slip.WRONG_OF_PAIR and each.hidden == key
        same_pair = {each.key, each.hidden} == {key, hidden}
        return turned, each.hidden == hidden, each.key == key, same_pair

    nearest = max((code.working(each.shown) for each in correct), key=nearness)
    return Mark(slip, nearest, key.advanced(code.steps(others) - 1) == hidden)


def _place_slip(place: int, sought: Sighting) -> Slip | None:
    if place == sought.position:
        return None
    same_rank = sought.stack.card_at(place, sought.bottom).rank == sought.card.rank
    return Slip.WRONG_SUIT if same_rank else Slip.COUNT


def _card_slip(card: Card, sought: Sighting) -> Slip | None:
    if card.rank == sought.card.rank:
        return None if card == sought.card else Slip.WRONG_SUIT
    off_by_one = isinstance(sought.stack, Stebbins) and sought.card.steps_to(card) in (1, 12)
    wraps = sought.position == 1 and sought.card.rank < sought.bottom.rank
    return Slip.WRAP if off_by_one and wraps else Slip.COUNT
