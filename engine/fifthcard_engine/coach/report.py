"""Where a learner stands in a course, and against show speed."""

from enum import StrEnum, auto
from typing import NamedTuple

from ..skills import Skill
from .course import Course, Lesson
from .progress import FORM, Record, Tally, tally


class LessonState(StrEnum):
    PASSED = auto()
    OPEN = auto()
    WAITING = auto()


class LessonReport(NamedTuple):
    lesson: Lesson
    state: LessonState
    form: Tally


class Speed(NamedTuple):
    skill: Skill
    seconds: float | None  # The median of the latest answers that were right without help.
    show_seconds: int


class Report(NamedTuple):
    course: Course
    lessons: list[LessonReport]
    speeds: list[Speed]
    due: int

    @property
    def passed(self) -> int:
        return sum(each.state is LessonState.PASSED for each in self.lessons)


def report(course: Course, record: Record) -> Report:
    current = course.first_open(record.passed)

    def of_lesson(lesson: Lesson) -> LessonReport:
        state = LessonState.OPEN if lesson is current else LessonState.WAITING
        state = LessonState.PASSED if lesson.name in record.passed else state
        return LessonReport(lesson, state, lesson.form(record.attempts))

    def speed(skill: Skill, show_seconds: int) -> Speed:
        known = [each for each in record.attempts if each.skill is skill and each.known]
        return Speed(skill, tally(known[-FORM:]).median_seconds, show_seconds)

    items = {item for lesson in course.lessons for item in lesson.items}
    speeds = [speed(*each) for each in course.show_seconds.items()]
    return Report(course, list(map(of_lesson, course.lessons)), speeds, len(record.due(items)))
