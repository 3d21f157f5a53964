"""Putting a sitting with the coach together: its history, its deal and its pace."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from fifthcard_engine import Card
from fifthcard_engine.coach import Coach
from fifthcard_engine.coach.course import Course, Lesson, code_course, stack_course
from fifthcard_engine.coach.dealer import Dealer
from fifthcard_engine.coach.events import Pace
from fifthcard_engine.coach.progress import Skill
from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Drill
from fifthcard_engine.stacks import STACKS, Stack, Stebbins
from fifthcard_grammars.replies import Line

from ..display.terminal import complain
from ..errors import BadInput, suggestion
from ..files.history import History, Subjects
from ..show.observer import Observer
from .stage import Stage


@dataclass(frozen=True)
class Sitting:
    drill: Drill
    of_stack: bool  # The course is the stack's, and not the five-card trick's.
    lesson: str | None
    bottom: Card | None
    count: int | None
    seed: int | None

    def coach(self, stage: Stage) -> Coach:
        settings = stage.settings
        code, stack = settings.rules().convention, settings.stacked()
        course = stack_course(stack) if self.of_stack else code_course(code)
        if self.lesson and self.drill is not Drill.COURSE:
            raise BadInput("--lesson belongs to `fifthcard practice course`.")
        lesson = _lesson(course, self.lesson) if self.lesson else None

        subjects = Subjects.named(settings.convention, _stack_name(stack))
        history = History(lambda fault: complain(fault.message), subjects)
        record = history.record()  # Even if unused, so that a damaged file is found now.
        stage.callback(history.close)
        stage.observers += [history, Pacing(stage)]

        seed = secrets.randbits(64) if self.seed is None else self.seed
        dealer = Dealer(code, stack, self.bottom or stack.bottom, seed)
        remembers = self.seed is None or self.drill is Drill.COURSE
        goal = Skill.STACK if self.of_stack else Skill.READ
        return Coach(dealer, self.drill, record if remembers else None, self.count, goal, lesson)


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


def _lesson(course: Course, name: str) -> Lesson:
    named = {lesson.name: lesson for lesson in course.lessons}
    numbered = {str(course.number(lesson)): lesson for lesson in course.lessons}
    if lesson := (named | numbered).get(name.strip().lower()):
        return lesson
    raise BadInput(
        f"{name!r} is not a lesson's name, or a number from 1 to {len(numbered)}. "
        f"{suggestion(name, named)}"
    )
