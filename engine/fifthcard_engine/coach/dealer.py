"""Making up questions. Each step of the course is a slice of a whole hand, worked out."""

import random
from collections.abc import Mapping
from dataclasses import replace

from ..cards import DECK, Card
from ..codes import ROW, Code, Coin, Worked
from ..skills import Skill, Task
from ..stacks import SIZE, Sighting, Stack
from .course import Course, card_topic, code_course, sight_course, stack_course
from .problems import TASKS, Problem, Reply
from .progress import OF_SIGHT, StudyItem
from .sight import CodedQuestion, VerbalCode

CANDIDATES = 12
EAGERNESS = 12.0  # A topic that is always missed makes a question this much likelier.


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
            return Problem(Task.DECK, coin=self._toss())
        dealt = [self._any(skill) for _ in range(CANDIDATES)]
        weights = [
            1 + EAGERNESS * sum(needs.get(topic, 0.0) for topic in problem.topics)
            for problem in dealt
        ]
        return self._chance.choices(dealt, weights)[0]

    def about(self, item: StudyItem) -> Problem:
        if item.skill is Skill.STACK:
            card = next(card for card in DECK if card_topic(card) == item.topic)
            place = self.stack.place_of(card, self._bottom)
            # Only the bottom card comes before the top one, and it is the last to be learnt.
            tasks = (Task.AT, Task.FIND) if place == 1 else TASKS[item.skill]
            return self._in_stack(self._chance.choice(tasks), place)
        while item.topic not in (problem := self._any(item.skill)).topics:
            pass
        return problem

    def _any(self, skill: Skill) -> Problem:
        chance, tasks = self._chance, TASKS[skill]
        task = chance.choice(tasks) if len(tasks) > 1 else tasks[0]
        if skill in OF_SIGHT:
            return self._in_sight(task)
        if task is Task.NEXT:
            after = self.stack.after(chance.choice(DECK))
            return self._in_stack(task, self.stack.place_of(after, self._bottom))
        if skill is Skill.STACK:
            return self._in_stack(task, chance.randint(1, SIZE - 1))
        hand = tuple(chance.sample(self.code.deck, ROW + 1))
        worked = self.code.working(chance.choice(self.code.rows(hand, self._toss())))
        taught = code_course(self.code).lesson_in(skill).topics
        topics = tuple(topic for topic in (skill.value, *worked.topics) if topic in taught)
        return replace(_slice(task, hand, worked), solution=worked, topics=topics)

    def _in_stack(self, task: Task, place: int) -> Problem:
        sought = Sighting(self.stack, self._bottom, place)
        card = sought.card
        topics = (f"stack-{task}", card_topic(card))
        if task is Task.FIND:
            return Problem(task, (card,), sought, Reply(number=place), topics)
        if task is Task.AT:
            return Problem(task, (), sought, Reply((card,)), topics)
        before = self.stack.bottom_for(card, 1)
        return Problem(task, (before,), Sighting(self.stack, before, 1), Reply((card,)), topics)

    def _in_sight(self, task: Task) -> Problem:
        assert self._verbal
        card, part = self._chance.choice(DECK), self._chance.randrange(len(self._verbal.blanks))
        asking = CodedQuestion(self._verbal, card, part if task is Task.PHRASE else None)
        return Problem(task, (card,), asking, topics=tuple(each.topic for each in asking.phrases))

    def _toss(self) -> Coin | None:
        return self._chance.choice(self.code.coins) if any(self.code.coins) else None


def _slice(task: Task, hand: tuple[Card, ...], worked: Worked[Card]) -> Problem:
    if task is Task.READ:
        return Problem(task, worked.shown, answer=Reply((worked.hidden,), coin=worked.coin))
    if task is Task.ARRANGE:
        return Problem(task, hand, answer=Reply(worked.shown), coin=worked.coin)
    cards, answer, signal, coin = worked.exercises(hand)[task]
    reply = Reply(number=answer) if isinstance(answer, int) else Reply(answer)
    return Problem(task, cards, answer=reply, signal=signal, coin=coin)
