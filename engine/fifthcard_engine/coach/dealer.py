"""Making up questions. Each step of the course is a slice of a whole hand, worked out."""

import random
from collections.abc import Mapping
from dataclasses import replace

from ..cards import DECK, Card
from ..codes import ROW, Code, Coin, Worked
from ..codes.cheney import Working
from ..codes.kleber import NUMBERS, Reckoning
from ..stacks import SIZE, Sighting, Stack
from .course import Course, card_topic, code_course, sight_course, stack_course
from .problems import KINDS, Kind, Problem, Reply
from .progress import OF_SIGHT, Item, Skill
from .sight import Asking, VerbalCode

CANDIDATES = 12
EAGERNESS = 12.0  # A topic that is always missed makes a question this much likelier.

Hand = tuple[Card, ...]


class Dealer:
    def __init__(
        self, code: Code, stack: Stack, bottom: Card, seed: int, verbal: VerbalCode | None = None
    ) -> None:
        """Only with a `verbal` code can it ask about second sight."""
        self.code, self.stack, self.seed, self._verbal = code, stack, seed, verbal
        self._bottom, self._chance = bottom, random.Random(seed)

    def uncut(self) -> "Dealer":
        seed = self._chance.getrandbits(64)
        return Dealer(self.code, self.stack, self.stack.bottom, seed, self._verbal)

    def course(self, skill: Skill) -> Course:
        """Return the course that teaches a skill."""
        if skill in OF_SIGHT:
            assert self._verbal
            return sight_course(self._verbal.syllabus)
        return stack_course(self.stack) if skill is Skill.STACK else code_course(self.code)

    def deal(self, skill: Skill, needs: Mapping[str, float]) -> Problem:
        """Deal several problems and keep one, favouring the topics that need work."""
        if skill is Skill.DECK:
            return Problem(Kind.DECK, coin=self._toss())
        dealt = [self._any(skill) for _ in range(CANDIDATES)]
        weights = [
            1 + EAGERNESS * sum(needs.get(topic, 0.0) for topic in problem.topics)
            for problem in dealt
        ]
        return self._chance.choices(dealt, weights)[0]

    def about(self, item: Item) -> Problem:
        if item.skill is Skill.STACK:
            card = next(card for card in DECK if card_topic(card) == item.topic)
            place = self.stack.place_of(card, self._bottom)
            # Only the bottom card comes before the top one, and it is the last to be learnt.
            kinds = (Kind.AT, Kind.FIND) if place == 1 else KINDS[item.skill]
            return self._in_stack(self._chance.choice(kinds), place)
        while item.topic not in (problem := self._any(item.skill)).topics:
            pass
        return problem

    def _any(self, skill: Skill) -> Problem:
        chance, kinds = self._chance, KINDS[skill]
        kind = chance.choice(kinds) if len(kinds) > 1 else kinds[0]
        if skill in OF_SIGHT:
            return self._in_sight(kind)
        if kind is Kind.NEXT:
            after = self.stack.after(chance.choice(DECK))
            return self._in_stack(kind, self.stack.place_of(after, self._bottom))
        if skill is Skill.STACK:
            return self._in_stack(kind, chance.randint(1, SIZE - 1))
        hand = tuple(chance.sample(self.code.deck, ROW + 1))
        worked = self.code.working(chance.choice(self.code.rows(hand, self._toss())))
        taught = code_course(self.code).lesson_in(skill).topics
        topics = tuple(topic for topic in (skill.value, *worked.topics) if topic in taught)
        return replace(_slice(kind, hand, worked), solution=worked, topics=topics)

    def _in_stack(self, kind: Kind, place: int) -> Problem:
        sought = Sighting(self.stack, self._bottom, place)
        card = sought.card
        topics = (f"stack-{kind}", card_topic(card))
        if kind is Kind.FIND:
            return Problem(kind, (card,), sought, Reply(number=place), topics)
        if kind is Kind.AT:
            return Problem(kind, (), sought, Reply((card,)), topics)
        before = self.stack.bottom_for(card, 1)
        return Problem(kind, (before,), Sighting(self.stack, before, 1), Reply((card,)), topics)

    def _in_sight(self, kind: Kind) -> Problem:
        assert self._verbal
        card, part = self._chance.choice(DECK), self._chance.randrange(len(self._verbal.blanks))
        asking = Asking(self._verbal, card, part if kind is Kind.PHRASE else None)
        return Problem(kind, (card,), asking, topics=tuple(each.topic for each in asking.phrases))

    def _toss(self) -> Coin | None:
        return self._chance.choice(self.code.coins) if any(self.code.coins) else None


def _slice(kind: Kind, hand: Hand, worked: Worked) -> Problem:
    hidden, coin = worked.secret
    if kind is Kind.READ:
        return Problem(kind, worked.shown, answer=Reply((hidden,), coin=coin))
    if kind is Kind.ARRANGE:
        return Problem(kind, hand, answer=Reply(worked.shown), coin=coin)
    if isinstance(worked, Working):
        return _cheney_step(kind, hand, worked)
    assert isinstance(worked, Reckoning)
    return _kleber_step(kind, hand, worked)


def _cheney_step(kind: Kind, hand: Hand, worked: Working) -> Problem:
    key, hidden, steps = worked.key, worked.hidden, worked.steps
    pair = tuple(card for card in hand if card in (key, hidden))
    others = tuple(card for card in hand if card not in pair)
    laid = tuple(card for card in worked.shown if card != key)
    return {
        Kind.PAIR: Problem(kind, hand, answer=Reply(pair)),
        Kind.AHEAD: Problem(kind, (key,), answer=Reply((hidden,)), signal=steps),
        Kind.GAP: Problem(kind, (key, hidden), answer=Reply(number=steps)),
        Kind.HIDE: Problem(kind, pair, answer=Reply((hidden,))),
        Kind.SORT: Problem(kind, others, answer=Reply(worked.rising)),
        Kind.NUMBER: Problem(kind, laid, answer=Reply(number=steps)),
        Kind.ORDER: Problem(kind, others, answer=Reply(laid), signal=steps),
    }[kind]


def _kleber_step(kind: Kind, hand: Hand, worked: Reckoning) -> Problem:
    hidden, signal, coin = worked.hidden, worked.sums.signal, worked.sums.coin
    others = tuple(card for card in hand if card != hidden)
    rising = tuple(sorted(others, key=NUMBERS.__getitem__))
    return {
        Kind.VALUE: Problem(kind, (hidden,), answer=Reply(number=NUMBERS[hidden])),
        Kind.SORT: Problem(kind, others, answer=Reply(rising)),
        Kind.HIDE: Problem(kind, hand, answer=Reply((hidden,))),
        Kind.NUMBER: Problem(kind, worked.shown, answer=Reply(number=signal)),
        Kind.ORDER: Problem(kind, others, answer=Reply(worked.shown), signal=signal, coin=coin),
    }[kind]
