"""Putting a sitting with the coach together: its history, its deal and its pace."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard_engine import Card
from fifthcard_engine.coach import Coach
from fifthcard_engine.coach.course import Course, Lesson
from fifthcard_engine.coach.dealer import Dealer
from fifthcard_engine.coach.events import Pace
from fifthcard_engine.events import Event
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import STACKS, Stack, Stebbins
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.language import ENGLISH
from fifthcard_grammars.replies import Line
from fifthcard_grammars.sight_coaching import verbal_code
from fifthcard_grammars.signals import Signals

from ..display.terminal import complain
from ..errors import BadInput, suggestion
from ..files.history import History, Subjects
from ..setup.settings import Settings
from ..show.observer import Observer
from .stage import Stage


@dataclass(frozen=True)
class Sitting:
    drill: Drill
    goal: Skill  # What the course leads up to.
    lesson: str | None
    bottom: Card | None
    count: int | None
    seed: int | None
    signals: Signals | None = None  # The code, if the sitting is for second sight.

    def coach(self, stage: Stage) -> Coach:
        settings = stage.settings
        code, stack = settings.rules().convention, settings.stacked()
        verbal = verbal_code(self.signals, settings.pack) if self.signals else None
        seed = secrets.randbits(64) if self.seed is None else self.seed
        dealer = Dealer(code, stack, self.bottom or stack.bottom, seed, verbal)
        if self.lesson and self.drill is not Drill.COURSE:
            raise BadInput("--lesson belongs to `fifthcard practice course`.")
        lesson = _lesson(dealer.course(self.goal), self.lesson) if self.lesson else None

        subjects = Subjects.named(settings.convention, _stack_name(stack), _signals_name(settings))
        history = History(lambda fault: complain(fault.message), subjects)
        history.syllabus = verbal.syllabus if verbal else None
        record = history.record()  # Even if unused, so that a damaged file is found now.
        stage.callback(history.close)
        stage.observers += [history, Pacing(stage)]

        remembers = self.seed is None or self.drill is Drill.COURSE
        past = record if remembers else None
        return Coach(dealer, self.drill, past, self.count, self.goal, lesson)


class Pacing(Observer):
    def __init__(self, stage: Stage) -> None:
        self._stage = stage

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if isinstance(event, Pace) and self._stage.voice:
            self._stage.clips.rate = round(self._stage.settings.rate * event.speed)


def _stack_name(stack: Stack) -> str:
    if isinstance(stack, Stebbins) and stack not in STACKS.values():
        return f"{stack.name}-{stack.step}-{stack.suits}"
    return stack.name


def _signals_name(settings: Settings) -> str:
    """Each language has a usual code of its own."""
    usual = Skill.SIGHT if settings.language == ENGLISH else f"{Skill.SIGHT}-{settings.language}"
    return settings.signals or usual


def _lesson(course: Course, name: str) -> Lesson:
    named = {lesson.name: lesson for lesson in course.lessons}
    numbered = {str(course.number(lesson)): lesson for lesson in course.lessons}
    if lesson := (named | numbered).get(name.strip().lower()):
        return lesson
    raise BadInput(
        f"{name!r} is not a lesson's name, or a number from 1 to {len(numbered)}. "
        f"{suggestion(name, named)}"
    )
