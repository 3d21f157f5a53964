"""The coach's events."""

from dataclasses import asdict, dataclass

from ..codes import Slip
from ..events import Event
from ..skills import Skill, Task
from ..stacks import Sighting, Stack
from ..utterances import Drill
from .answers import Uncaught
from .course import Course, Lesson
from .problems import Problem, Solution
from .progress import Attempt, Tally
from .sight import CodedQuestion

WHOLE_HANDS = (Skill.READ, Skill.ARRANGE, Skill.DECK)


def tally_facts(tally: Tally) -> dict[str, object]:
    return asdict(tally) | {"accuracy": tally.accuracy}


def lesson_facts(course: Course, lesson: Lesson) -> dict[str, object]:
    place = {"lesson": lesson.name, "number": course.number(lesson), "of": len(course.lessons)}
    return place | {"needed": lesson.needed, "window": lesson.window, "seconds": lesson.seconds}


@dataclass(frozen=True)
class Standing(Event):
    """Where the learner stands, as a sitting opens."""

    kind = "standing"
    drill: Drill
    skill: Skill
    course: Course
    form: Tally  # In this drill's latest answers.
    passed: int
    due: int

    def facts(self) -> dict[str, object]:
        place = {"passed": self.passed, "of": len(self.course.lessons), "due": self.due}
        return {"drill": self.drill, **place, **tally_facts(self.form)}


@dataclass(frozen=True)
class AboutLesson(Event):
    course: Course
    lesson: Lesson

    def facts(self) -> dict[str, object]:
        return lesson_facts(self.course, self.lesson)


@dataclass(frozen=True)
class Teaching(AboutLesson):
    kind = "lesson"
    stack: Stack
    example: Problem


@dataclass(frozen=True)
class Progress(AboutLesson):
    """How near the lesson is to being passed."""

    kind = "progress"
    form: Tally

    def facts(self) -> dict[str, object]:
        return super().facts() | tally_facts(self.form)


@dataclass(frozen=True)
class Passed(AboutLesson):
    kind = "passed"
    finished: bool  # No lesson is left.

    def facts(self) -> dict[str, object]:
        return super().facts() | {"finished": self.finished}


@dataclass(frozen=True)
class Posed(Event):
    kind = "question"
    drill: Drill
    problem: Problem

    def facts(self) -> dict[str, object]:
        problem = self.problem
        task, sought = problem.task, problem.solution
        facts: dict[str, object] = {"drill": self.drill, "kind": task, "cards": problem.cards}
        if isinstance(sought, Sighting) and task is not Task.NEXT:
            facts["bottom"] = sought.bottom
            facts |= {"position": sought.position} if task is Task.AT else {}
        if isinstance(sought, CodedQuestion) and task is Task.PHRASE:
            facts["part"] = sought.blanks[0].name
        given = {"signal": problem.signal, "coin": problem.coin}
        return facts | {key: value for key, value in given.items() if value is not None}


@dataclass(frozen=True)
class Verdict(Event):
    kind = "verdict"
    attempt: Attempt
    problem: Problem
    solution: Solution

    def facts(self) -> dict[str, object]:
        attempt, solved, answer = self.attempt, self.solution, self.problem.answer
        marks = {"right": attempt.right, "slip": attempt.slip, "seconds": attempt.seconds}
        marks["helped"] = attempt.helped
        if isinstance(solved, Sighting):
            return {**marks, "position": solved.position, "card": solved.card}
        if isinstance(solved, CodedQuestion):
            return {**marks, "card": solved.card, "answer": [each.text for each in solved.phrases]}
        if attempt.skill not in WHOLE_HANDS:
            return {**marks, "answer": answer.cards or answer.number}
        coin = {"coin": solved.coin} if solved.coin else {}
        return {**marks, "shown": solved.shown, "card": solved.hidden, **coin}


@dataclass(frozen=True)
class NotCaught(Event):
    kind = "ask"
    reason: Uncaught
    problem: Problem
    tried: bool = True  # The words held a card or a number, or part of one.

    def facts(self) -> dict[str, object]:
        return {"position": None, "reason": self.reason}


@dataclass(frozen=True)
class AboutProblem(Event):
    problem: Problem

    def facts(self) -> dict[str, object]:
        return {}


@dataclass(frozen=True)
class Help(AboutProblem):
    """The method and the commands. It gives nothing of the answer away."""

    kind = "help"


@dataclass(frozen=True)
class Hint(AboutProblem):
    kind = "hint"
    level: int


@dataclass(frozen=True)
class Explanation(AboutProblem):
    kind = "explanation"
    solution: Solution | None


@dataclass(frozen=True)
class Why(AboutProblem):
    """The last problem again, step by step."""

    kind = "why"
    solution: Solution


@dataclass(frozen=True)
class Definition(Event):
    kind = "definition"
    term: str


@dataclass(frozen=True)
class Tip(AboutProblem):
    """How to avoid a mistake that has been made twice running."""

    kind = "tip"
    slip: Slip
    counted_start: bool

    def facts(self) -> dict[str, object]:
        return {"slip": self.slip, "counted_start": self.counted_start}


@dataclass(frozen=True)
class Pace(Event):
    kind = "pace"
    speed: float  # As a share of the rate that the sitting began with.
    slower: bool
    changed: bool  # False at either limit.

    def facts(self) -> dict[str, object]:
        return {"speed": self.speed}


@dataclass(frozen=True)
class Score(Event):
    kind = "score"
    tally: Tally

    def facts(self) -> dict[str, object]:
        return tally_facts(self.tally)


@dataclass(frozen=True)
class Summary(Score):
    """The score at the end of a session."""

    kind = "summary"
