"""The lessons that take a beginner to show speed, for each code, any stack and second sight."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..cards import Card
from ..codes import Code
from ..skills import Skill
from ..stacks import SIZE, Stack
from .progress import Attempt, StudyItem, Tally, tally
from .sight import Syllabus

PASS_MARK = 0.9
CARDS_A_LESSON = 4
MOST_PHRASES = 5  # In a lesson.


@dataclass(frozen=True, slots=True)
class Lesson:
    skill: Skill
    seconds: int  # The slowest median time that passes.
    topics: tuple[str, ...] = ()
    places: range = range(0)  # Those that it teaches, in a stack.
    window: int = 10  # How many of the latest answers decide.
    part: str = ""  # Which phrases it teaches, in second sight.

    @property
    def name(self) -> str:
        if self.part:
            return f"phrases-{self.part}"
        return f"cards-{self.places[0]}-{self.places[-1]}" if self.places else self.skill.value

    @property
    def needed(self) -> int:
        return math.ceil(PASS_MARK * self.window)

    @property
    def items(self) -> list[StudyItem]:
        return [StudyItem(self.skill, topic) for topic in self.topics]

    def covers(self, skill: Skill, topics: Iterable[str]) -> bool:
        in_part = self.places or self.part
        return skill is self.skill and not (in_part and {*topics}.isdisjoint(self.topics))

    def form(self, attempts: Sequence[Attempt]) -> Tally:
        """Tally the answers that decide whether it is passed."""
        return tally([each for each in attempts if each.lesson == self.name][-self.window :])

    def passed_by(self, form: Tally) -> bool:
        accurate = form.answered == self.window and form.right >= self.needed
        return accurate and (form.median_seconds or 0) <= self.seconds


@dataclass(frozen=True, slots=True)
class Course:
    lessons: tuple[Lesson, ...]
    show_seconds: Mapping[Skill, int]  # Quick enough that an audience sees no working out.

    def lesson_in(self, skill: Skill) -> Lesson:
        """Return the lesson that holds all of a skill."""
        return next(each for each in reversed(self.lessons) if each.skill is skill)

    def first_open(self, passed: Iterable[str], after: Lesson | None = None) -> Lesson | None:
        """Return the next lesson that is not yet passed, coming round to any that was skipped."""
        start, done = self.number(after) if after else 0, set(passed)
        lessons = (*self.lessons[start:], *self.lessons[:start])
        return next((each for each in lessons if each.name not in done), None)

    def learnt(self, passed: Iterable[str]) -> list[StudyItem]:
        done = set(passed)
        items = (item for each in self.lessons if each.name in done for item in each.items)
        return list(dict.fromkeys(items))

    def number(self, lesson: Lesson) -> int:
        return self.lessons.index(lesson) + 1


def card_topic(card: Card) -> str:
    return f"card-{card}"


def code_course(code: Code) -> Course:
    lessons = tuple(Lesson(unit.skill, unit.seconds, unit.topics) for unit in code.units)
    return Course(lessons, {u.skill: u.show_seconds for u in code.units if u.show_seconds})


def stack_course(stack: Stack) -> Course:
    topics = tuple(map(card_topic, stack.cards))
    lessons = [
        Lesson(Skill.STACK, 6, topics[n : n + CARDS_A_LESSON], range(n + 1, n + CARDS_A_LESSON + 1))
        for n in range(0, SIZE, CARDS_A_LESSON)
    ]
    whole = Lesson(Skill.STACK, 3, topics, window=SIZE)
    return Course((*lessons, whole), {Skill.STACK: whole.seconds})


def sight_course(syllabus: Syllabus) -> Course:
    lessons = []
    for part, topics in syllabus.items():
        count = math.ceil(len(topics) / MOST_PHRASES)
        for n in range(count):
            some = topics[n * len(topics) // count : (n + 1) * len(topics) // count]
            name = f"{part}-{n + 1}" if count > 1 else part
            lessons.append(Lesson(Skill.PHRASE, 5, some, part=name))
    # An answer is timed to its end, and a question takes about five seconds to say.
    whole = Lesson(Skill.SIGHT, 10, tuple(topic for each in syllabus.values() for topic in each))
    return Course((*lessons, whole), {Skill.SIGHT: 8})
