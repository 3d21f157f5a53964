"""One sitting's work: which problem comes next, in a drill or in the course."""

from ..events import Event
from ..skills import Skill
from ..utterances import Drill
from .course import Lesson
from .dealer import Dealer
from .events import Passed, Progress, Standing, Teaching
from .plan import Plan
from .problems import Problem
from .progress import FORM, RECENT, Attempt, Record, needs, tally


class Learner:
    """All that is known of the learner. It lasts when they change drill."""

    def __init__(self, record: Record | None, seed: int) -> None:
        self.remembered = record is not None
        self.record = record or Record()
        self.attempts, self.passed = list(self.record.attempts), set(self.record.passed)
        self.plan = Plan(self.record, seed)

    def answered(self, attempt: Attempt) -> None:
        self.attempts.append(attempt)
        (self.plan.knew if attempt.known else self.plan.missed)(attempt.items)


class Study:
    """A drill: one skill, for as long as the learner likes."""

    def __init__(self, drill: Drill, skill: Skill, dealer: Dealer, learner: Learner) -> None:
        self.drill, self.skill, self._dealer, self._learner = drill, skill, dealer, learner
        self._course = dealer.course(skill)
        self._items = self._course.lesson_in(skill).items

    def opening(self) -> list[Event]:
        learner = self._learner
        passed = sum(lesson.name in learner.passed for lesson in self._course.lessons)
        form, due = tally(self._attempts()[-FORM:]), len(learner.record.due(self._items))
        standing = Standing(self.drill, self.skill, self._course, form, passed, due)
        return [standing] if learner.remembered else []

    def next(self) -> tuple[list[Event], Problem]:
        """Return anything that must be said first, and the problem."""
        plan = self._learner.plan
        item = plan.returning(self._items)
        if self._learner.remembered:
            item = item or plan.soonest(self._items)
        if item:
            return [], self._dealer.about(item)
        return [], self._dealer.deal(self.skill, needs(self._attempts()[-RECENT:]))

    def lesson_of(self, problem: Problem) -> str:
        """Name the lesson that an answer to this counts towards, if any."""
        return ""

    def after(self, attempt: Attempt) -> list[Event]:
        return []

    def progress(self) -> list[Event]:
        return []

    def _attempts(self) -> list[Attempt]:
        return [each for each in self._learner.attempts if each.skill is self.skill]


class Lessons(Study):
    """The course: first whatever is due from passed lessons, then the lesson that is open."""

    _lesson: Lesson | None  # None once all are passed.
    _taught: bool

    def __init__(
        self, skill: Skill, dealer: Dealer, learner: Learner, first: Lesson | None
    ) -> None:
        super().__init__(Drill.COURSE, skill, dealer.uncut(), learner)
        self._items = [] if first else self._course.learnt(learner.passed)
        self._open(first or self._course.first_open(learner.passed))

    def next(self) -> tuple[list[Event], Problem]:
        plan, lesson = self._learner.plan, self._lesson
        if lesson is None:
            return super().next()
        item = plan.returning([*self._items, *lesson.items * self._taught]) or plan.due(self._items)
        if item:
            return [], self._dealer.about(item)
        teaching = [] if self._taught else [self._teaching(lesson)]
        self._taught = True
        item = plan.rested(lesson.items)
        return teaching, self._dealer.about(item) if item else self._dealer.deal(lesson.skill, {})

    def lesson_of(self, problem: Problem) -> str:
        lesson = self._lesson if self._taught else None
        return lesson.name if lesson and lesson.covers(problem.skill, problem.topics) else ""

    def after(self, attempt: Attempt) -> list[Event]:
        lesson, learner = self._lesson, self._learner
        if not (lesson and attempt.lesson):
            return []
        self._answers.append(attempt)
        if not lesson.passed_by(lesson.form(self._answers)):
            return [] if len(self._answers) % lesson.window else self.progress()
        learner.passed.add(lesson.name)
        self._items = self._course.learnt(learner.passed)
        self._open(self._course.first_open(learner.passed, after=lesson))
        return [Passed(self._course, lesson, finished=self._lesson is None)]

    def progress(self) -> list[Event]:
        lesson = self._lesson
        return [Progress(self._course, lesson, lesson.form(self._answers))] if lesson else []

    def _open(self, lesson: Lesson | None) -> None:
        self._lesson, self._taught = lesson, False
        # A lesson goes on from where it was left, unless it is being taken again.
        begun = lesson.name if lesson and lesson.name not in self._learner.passed else None
        self._answers = [each for each in self._learner.attempts if each.lesson == begun]

    def _teaching(self, lesson: Lesson) -> Event:
        # The example shows the lesson's last topic, which is its trap if it has one.
        dealer, shown = self._dealer, lesson.items or self._course.lesson_in(Skill.ARRANGE).items
        return Teaching(self._course, lesson, dealer.stack, dealer.about(shown[-1]))
