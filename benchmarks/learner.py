"""How soon a simulated learner is accurate: python -m benchmarks.learner

The real coach and the real history ask the questions, on a made-up calendar. The learner is a
model of memory, and deliberately not the one inside FSRS, which would only be marking its own work.
"""

import argparse
import math
import random
import statistics
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from fifthcard.files.history import History
from fifthcard_engine import PRESETS
from fifthcard_engine.coach import Coach
from fifthcard_engine.coach.course import card_topic, code_course, stack_course
from fifthcard_engine.coach.dealer import Dealer
from fifthcard_engine.coach.events import Posed, Teaching
from fifthcard_engine.coach.problems import Problem
from fifthcard_engine.events import Event
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import STACKS
from fifthcard_engine.utterances import Drill, Number, Reading, Tokens, Utterance, Word

CODE, STACK = PRESETS["standard"], STACKS["mnemonica"]
DAY, SECONDS_A_QUESTION, FIRST_DAY = 86_400, 10, 1_700_000_000
GOAL, MOST_DAYS = 0.9, 150


class Trace(Protocol):
    """A learner's memory of one fact."""

    def recall(self, t: float) -> float: ...

    def study(self, t: float) -> None: ...


@dataclass
class Activation:
    """ACT-R with the spacing effect, in the form of Pavlik and Anderson (2005).

    Each meeting leaves a trace that fades as a power of time, and faster if the fact was fresh.
    Time between sittings counts for less than time in one.
    """

    ease: float
    meetings: list[tuple[float, float]] = field(default_factory=list)

    def recall(self, t: float) -> float:
        strength = self._strength(t)
        return 1 / (1 + (math.exp(-0.704) / strength) ** (1 / 0.255)) if strength else 0.0

    def study(self, t: float) -> None:
        self.meetings.append((t, 0.177 + 0.217 * self._strength(t)))

    def _strength(self, t: float) -> float:
        def felt(gap: float) -> float:
            return gap if gap < DAY / 2 else 0.025 * gap

        traces = sum(felt(t - then) ** -decay for then, decay in self.meetings)
        return math.exp(0.3 * self.ease) * float(traces)


@dataclass
class HalfLife:
    """Exponential forgetting. A meeting lengthens the half-life, and more if much had faded."""

    ease: float
    days: float = 0.0
    last: float = 0.0

    def recall(self, t: float) -> float:
        return math.pow(0.5, (t - self.last) / DAY / self.days) if self.days else 0.0

    def study(self, t: float) -> None:
        gain = math.exp(0.4 * self.ease) * (0.1 + 2.0 * (1 - self.recall(t)))
        self.days = self.days * (1 + gain) if self.days else 0.5 * math.exp(0.4 * self.ease)
        self.last = t


MEMORIES: dict[str, Callable[[float], Trace]] = {"activation": Activation, "half-life": HalfLife}


class Task(NamedTuple):
    skill: Skill
    questions_a_day: int
    known: float = 0.0  # The share of the facts that was learnt well before, unknown to the coach.


TASKS = {
    "stack": Task(Skill.STACK, 60),
    "half-known-stack": Task(Skill.STACK, 30, known=0.5),
    "read": Task(Skill.READ, 10),
}


class Learner:
    """Finds some facts harder than others, and learns from each answer."""

    def __init__(self, task: Task, memory: str, seed: int) -> None:
        self.skill, self.t, self.questions = task.skill, float(FIRST_DAY), 0
        self._chance = chance = random.Random(seed)
        course = stack_course(STACK) if task.skill is Skill.STACK else code_course(CODE)
        self.items = course.lesson_in(task.skill).items
        topics = [item.topic for item in self.items]
        self._facts = {topic: MEMORIES[memory](chance.gauss(0, 1)) for topic in topics}
        for topic in chance.sample(topics, round(task.known * len(topics))):
            for days_ago in range(120, 0, -4):
                self._facts[topic].study(FIRST_DAY - days_ago * DAY)
        self._exam: list[tuple[str, ...]] = [(topic,) for topic in topics]
        if task.skill is Skill.READ:
            dealer = Dealer(CODE, STACK, STACK.bottom, seed=0)
            self._exam = [dealer.deal(Skill.READ, {}).topics for _ in range(200)]

    def accuracy(self) -> float:
        """Return the true chance of a right answer now, without asking and so without teaching."""
        recall = {topic: fact.recall(self.t) for topic, fact in self._facts.items()}
        return statistics.fmean(math.prod(recall[topic] for topic in each) for each in self._exam)

    def meet(self, topics: tuple[str, ...]) -> bool:
        """Tell whether every fact that a question needs came to mind. Either way it is studied."""
        self.t, self.questions = self.t + SECONDS_A_QUESTION, self.questions + 1
        facts = [self._facts[topic] for topic in topics if topic in self._facts]
        knew = self._chance.random() < math.prod(fact.recall(self.t) for fact in facts)
        for fact in facts:
            fact.study(self.t)
        return knew


def at_random(learner: Learner, dealer: Dealer, history: History, until: int) -> None:
    while learner.questions < until:
        learner.meet(dealer.deal(learner.skill, {}).topics)


def shuffled(learner: Learner, dealer: Dealer, history: History, until: int) -> None:
    """Flash cards: every item once before any comes again, carrying on from day to day."""
    items = learner.items
    while learner.questions < until:
        rounds, place = divmod(learner.questions, len(items))
        item = random.Random(rounds).sample(items, len(items))[place]
        learner.meet(dealer.about(item).topics)


def planned(learner: Learner, dealer: Dealer, history: History, until: int) -> None:
    _sit(learner, Coach(dealer, Drill(learner.skill), history.record()), history, until)


def by_course(learner: Learner, dealer: Dealer, history: History, until: int) -> None:
    coach = Coach(dealer, Drill.COURSE, history.record(), course=learner.skill)
    _sit(learner, coach, history, until)


def _sit(learner: Learner, coach: Coach, history: History, until: int) -> None:
    events: list[Event] = coach.start()
    while learner.questions < until:
        for event in events:
            if isinstance(event, Teaching):  # Each card that is read out costs a question.
                for place in event.lesson.places:
                    learner.meet((card_topic(STACK.cards[place - 1]),))
        problem = next(event.problem for event in events if isinstance(event, Posed))
        said = _right_answer(problem) if learner.meet(problem.topics) else (Word.UNKNOWN,)
        events = coach.step(Utterance((Reading(said),)))
        for event in events:
            history.told(event, ())


def _right_answer(problem: Problem) -> Tokens:
    return problem.answer.cards or (Number(problem.answer.number or 0),)


Teacher = Callable[[Learner, Dealer, History, int], None]
TEACHERS: dict[str, Teacher] = {
    "at random": at_random,
    "shuffled rounds": shuffled,
    "the plan": planned,
    "the course": by_course,
}


def questions_needed(task: Task, memory: str, teacher: Teacher, seed: int) -> float:
    """Count the questions asked before the first morning on which the learner meets the goal."""
    learner = Learner(task, memory, seed)
    with tempfile.TemporaryDirectory() as scratch:
        history = History(print, path=Path(scratch, "history.sqlite"), clock=lambda: learner.t)
        for day in range(1, MOST_DAYS + 1):
            dealer = Dealer(CODE, STACK, STACK.bottom, seed * MOST_DAYS + day)
            teacher(learner, dealer, history, day * task.questions_a_day)
            learner.t = FIRST_DAY + day * DAY
            if learner.accuracy() >= GOAL:
                return learner.questions
    return math.inf


def rows(task: str, memory: str, learners: int) -> Iterator[str]:
    needed = {
        name: [questions_needed(TASKS[task], memory, teacher, seed) for seed in range(learners)]
        for name, teacher in TEACHERS.items()
        if teacher is not by_course or task == "stack"  # The other tasks are not the course's.
    }
    for name, own in needed.items():
        wins = sum(mine < other for mine, other in zip(own, needed["at random"], strict=True))
        figures = f"{statistics.median(own):.0f} | {min(own):.0f} to {max(own):.0f}"
        yield f"| {task} | {memory} | {name} | {figures} | {wins} of {learners} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=20)
    parser.add_argument("--task", choices=TASKS, action="append")
    parser.add_argument("--memory", choices=MEMORIES, action="append")
    asked = parser.parse_args()
    print("| Task | Memory | Chosen by | Median questions | Range | Sooner than at random |")
    print("|---|---|---|---|---|---|")
    for task in asked.task or TASKS:
        for memory in asked.memory or MEMORIES:
            print(*rows(task, memory, asked.learners), sep="\n", flush=True)


if __name__ == "__main__":
    main()
