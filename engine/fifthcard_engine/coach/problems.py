"""The kinds of question, and how an answer to each is marked."""

from dataclasses import dataclass
from typing import NamedTuple

from ..cards import Card
from ..codes import ROW, Code, Coin, Secret, Slip, Worked, secret_of
from ..skills import Skill, Task
from ..stacks import SIZE, Sighting, Stebbins
from .progress import StudyItem
from .sight import CodedQuestion

TASKS = {Skill.STACK: (Task.NEXT, Task.AT, Task.FIND), Skill.CLOCK: (Task.AHEAD, Task.GAP)} | {
    skill: (Task(skill),) for skill in Skill if skill.value in tuple(Task)
}
# These are answered with some of the cards that were called.
FROM_THE_HAND = (Task.ARRANGE, Task.PAIR, Task.HIDE, Task.SORT, Task.ORDER)

Solution = Worked[Card] | Sighting | CodedQuestion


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
    task: Task
    cards: tuple[Card, ...] = ()  # Those that the coach calls.
    solution: Solution | None = None  # With a real deck it is known only from the reply.
    answer: Reply = NO_REPLY  # A right one. There may be others.
    topics: tuple[str, ...] = ()
    signal: int | None = None  # The number that the question gives, if any.
    coin: Coin | None = None  # How the coin fell, if the row must signal it.

    @property
    def skill(self) -> Skill:
        return next(skill for skill, tasks in TASKS.items() if self.task in tasks)

    @property
    def items(self) -> list[StudyItem]:
        return [StudyItem(self.skill, topic) for topic in self.topics]

    @property
    def cards_wanted(self) -> int:
        return ROW + 1 if self.task is Task.DECK else len(self.answer.cards)

    def practised_by(self, solution: Solution) -> tuple[str, ...]:
        """Return an answer's topics. A hand may have several right rows, each with its own."""
        if isinstance(solution, Worked) and self.task in (Task.ARRANGE, Task.DECK):
            return solution.topics
        return self.topics

    def mark(self, reply: Reply, code: Code) -> Mark | None:
        """Return None if the reply cannot be an answer, such as a card from outside the hand."""
        said = reply.cards
        allowed = self.cards if self.task in FROM_THE_HAND else self._deck(code)
        if not len(said) == len({*said} & {*allowed}) == self.cards_wanted:
            return None
        match self.task, self.solution:
            case Task.FIND, Sighting() as sought:
                number = reply.number or 0
                return Mark(_place_slip(number, sought), sought) if 1 <= number <= SIZE else None
            case _, Sighting() as sought:
                return Mark(_card_slip(said[0], sought), sought)
            case Task.READ, Worked() as worked:
                named = Secret(said[0], reply.coin)
                right = named == secret_of(worked)
                slip = None if right else code.reading_slip(self.cards, named)
                return Mark(slip, worked, self._counted_start(reply, worked, code))
            case Task.ARRANGE, _:
                (hidden,) = {*self.cards} - {*said}
                return _mark_row(said, Secret(hidden, self.coin), code)
            case _, Worked() as worked:
                slip = self._step_slip(reply, code)
                return Mark(slip, worked, self._counted_start(reply, worked, code))
        return _mark_row(said[:ROW], Secret(said[ROW], self.coin), code)

    def _deck(self, code: Code) -> tuple[Card, ...]:
        return self.solution.stack.cards if isinstance(self.solution, Sighting) else code.deck

    def _counted_start(self, reply: Reply, worked: Worked[Card], code: Code) -> bool:
        if self.task is Task.GAP:
            return reply.number == (self.answer.number or 0) + 1
        counts = self.task in (Task.READ, Task.AHEAD)
        return counts and code.counted_start(worked.shown, reply.cards[0])

    def _step_slip(self, reply: Reply, code: Code) -> Slip | None:
        match self.task:
            case Task.PAIR:
                return None if reply.cards[0].suit == reply.cards[1].suit else Slip.WRONG_SUIT
            case _ if reply == self.answer:
                return None
            case Task.HIDE:
                return code.hiding_slip
            case Task.SORT | Task.ORDER:
                return Slip.SWAPPED
        return Slip.COUNT


def _mark_row(row: tuple[Card, ...], meant: Secret, code: Code) -> Mark:
    for worked in map(code.working, code.rows([*row, meant.card], meant.coin)):
        if (worked.shown, secret_of(worked)) == (row, meant):
            return Mark(None, worked)
    slip = code.arranging_slips(row, meant)[0]
    return Mark(slip, code.correction(row, meant), code.counted_start(row, meant.card))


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
