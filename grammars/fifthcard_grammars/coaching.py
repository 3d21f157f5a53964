"""What the coach says."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from fifthcard_engine.cards import DECK
from fifthcard_engine.coach import events
from fifthcard_engine.coach.course import Lesson, card_topic
from fifthcard_engine.coach.problems import Problem, Solution
from fifthcard_engine.coach.progress import OF_SIGHT, Tally
from fifthcard_engine.coach.sight import CodedQuestion
from fifthcard_engine.codes import Code, Slip, Worked
from fifthcard_engine.codes.text import Sentences
from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Drill
from fifthcard_engine.skills import Skill, Task
from fifthcard_engine.stacks import Sighting, Stebbins

from . import explaining, sight_coaching
from .explaining import Facts
from .language import Language
from .texts import spelt, spelt_fields

# A line's name may have an ending, for a wording that fits only some codes or stacks.
PLAIN, LEARNT = ("",), ("_learnt", "")
TERMS_OF_A_CODE = ("key", "signal")


def sentences(language: Language, event: Event, code: Code) -> Iterator[str]:
    say = language.say["coach"]
    match event:
        case events.Posed(_, problem):
            yield from Wording(language, code, problem).question()
        case events.Verdict(attempt, problem, solution) if not attempt.right:
            yield Wording(language, code, problem, solution).correction(attempt.slip)
        case events.Verdict(attempt):
            yield say["right_with_help" if attempt.helped else "right"]
        case events.NotCaught(reason, problem, tried):
            yield Wording(language, code, problem).line("coach", f"{reason}_{problem.task}", reason)
            if not tried:
                yield say["try_help"]
        case events.Help(problem):
            yield Wording(language, code, problem).method()
            yield say["commands"]
        case events.Hint(problem, level):
            yield Wording(language, code, problem).hint(level)
        case events.Explanation(problem, solution):
            yield Wording(language, code, problem, solution).working()
        case events.Why(problem, solution):
            yield from Wording(language, code, problem, solution).why()
        case events.Definition(term):
            yield _definition(language, term, code)
        case events.Tip(problem, slip, counted_start):
            yield Wording(language, code, problem).tip(slip, counted_start)
        case events.Pace(_, slower, changed):
            yield say[("slower" if slower else "faster") + ("" if changed else "_no_more")]
        case events.Score(tally):
            yield from _score(language, tally)
        case events.Standing():
            yield " ".join(_standing(language, event))
        case events.Teaching():
            yield from _teaching(language, event, code)
        case events.Progress(_, lesson, form):
            yield from _progress(language, lesson, form)
        case events.Passed(_, _, finished):
            yield language.say["course"]["finished" if finished else "passed"]


def title(language: Language, lesson: Lesson) -> str:
    titles = language.names["lessons"]
    if lesson.part:
        return language.fill(titles["phrase"], part=lesson.part)
    if not lesson.places:
        return str(titles[lesson.skill])
    return language.fill(titles["cards"], first=lesson.places[0], last=lesson.places[-1])


def topic(language: Language, name: str) -> str:
    cards = {card_topic(card): language.card(card) for card in DECK}
    return str((cards | language.names["topics"]).get(name, sight_coaching.phrase_of(name)))


class Wording:
    """The sentences about one problem, in the words that fit its code or stack."""

    def __init__(
        self, language: Language, code: Code, problem: Problem, solution: Solution | None = None
    ) -> None:
        self._language, self._code, self._problem = language, code, problem
        self._solution = solution or problem.solution
        self._endings = PLAIN if isinstance(self._solution, CodedQuestion) else code.endings
        if isinstance(self._solution, Sighting):
            self._endings = PLAIN if isinstance(self._solution.stack, Stebbins) else LEARNT

    def question(self) -> Iterator[str]:
        sought, task = self._solution, self._problem.task
        if isinstance(sought, Sighting) and task is not Task.NEXT:
            yield from [self.line("coach", "bottom")] * (sought.bottom != sought.stack.bottom)
        yield self.line("coach", task)

    def introduction(self, skill: Skill) -> Iterator[str]:
        """Say what a lesson is for, and its method. Whole hands open alike in any code."""
        if skill in events.WHOLE_HANDS or self._own("teaching", skill):
            yield self.line("teaching", skill)
        yield self._method(skill)

    def method(self) -> str:
        return self._method(self._problem.skill)

    def _method(self, skill: Skill) -> str:
        if self._own("methods", skill):
            return self.line("methods", skill)
        crib = self._code.crib
        rules = crib.reading if skill is Skill.READ else crib.arranging
        return spelt(self._language, Sentences(rules))

    def hint(self, level: int) -> str:
        if hints := self._own("hints", self._problem.task):
            hint = hints[min(level, len(hints)) - 1]
            return self._language.sentence(hint, **self._facts(level - 1))
        steps = self._steps()[:-1] or [self.method()]  # The last step is the answer.
        return steps[min(level, len(steps)) - 1]

    def working(self) -> str:
        if self._solution is None:
            return self.method()
        task = Task.ARRANGE if self._problem.task is Task.DECK else self._problem.task
        if isinstance(self._solution, CodedQuestion) or self._own("solved", task):
            return self.line("solved", task)
        return explaining.told(self._language, task, self._solution)

    def why(self) -> Iterator[str]:
        """Go over a whole hand step by step, and over anything else with its method."""
        yield self.line("coach", f"why_{self._problem.task}", "why")
        yield from self._steps() or (self.method(), self.working())
        yield self.line("coach", "onward")

    def tip(self, slip: Slip, counted_start: bool) -> str:
        """A step of a hand, or a stack, has no tip but its method."""
        if counted_start:
            tip = self.line("tips", "counted_start")
        elif self._problem.skill in events.WHOLE_HANDS and self._own("tips", slip):
            tip = self.line("tips", slip)
        else:
            tip = self.method()
        return self._language.sentence(self._language.say["coach"]["tip"], tip=tip)

    def correction(self, slip: Slip | None) -> str:
        """Name the slip only where the question left room for several."""
        say, working = self._language.say["coach"], self.working()
        if slip is None:
            return self._language.sentence(say["unknown"], working=working)
        if isinstance(self._solution, CodedQuestion):
            working = f"{self.line('coach', 'mistaken')} {working}"
        if self._endings == LEARNT or self._own("solved", self._problem.task):
            return self._language.sentence(say["wrong_step"], working=working)
        why = explaining.slip(self._language, slip, self._code)
        return self._language.sentence(say["wrong"], slip=why, working=working)

    def line(self, table: str, *names: str) -> str:
        """Say the first of these that the table has, with no ending if it has no other."""
        lines = self._language.say[table]
        wordings = (self._own(table, name) or lines.get(name) for name in names)
        return self._language.sentence(next(filter(None, wordings)), **self._facts()).strip()

    def _own(self, table: str, name: str) -> Any:
        return _with_ending(self._language.say[table], name, self._endings)

    def _steps(self) -> list[str]:
        """Return the working of a whole hand, or nothing for any other problem."""
        skill, solved = self._problem.skill, self._solution
        if not (isinstance(solved, Worked) and skill in events.WHOLE_HANDS):
            return []
        explained = explaining.reading if skill is Skill.READ else explaining.arranging
        return explained(self._language, solved)

    def _facts(self, step: int = 0) -> Facts:
        language, problem = self._language, self._problem
        if isinstance(self._solution, CodedQuestion):
            return sight_coaching.facts(language, self._solution, step)
        facts = explaining.facts(language, self._solution) if self._solution else {}
        facts |= spelt_fields(language, self._code.fields)
        if problem.coin:
            facts["coin"] = language.names["coins"][problem.coin]
        if problem.signal is not None:
            facts["given"] = language.number(problem.signal)
        facts["cards"] = language.cards(problem.cards)
        facts |= {f"card_{n}": language.card(card) for n, card in enumerate(problem.cards, 1)}
        facts["answer"] = language.cards(problem.answer.cards)
        return facts | {"answer_1": language.cards(problem.answer.cards[:1])}


def _with_ending(lines: Mapping[str, Any], name: str, endings: Iterable[str]) -> Any:
    return next((lines[name + ending] for ending in endings if name + ending in lines), None)


def _definition(language: Language, term: str, code: Code) -> str:
    endings = code.endings if term in TERMS_OF_A_CODE else PLAIN
    if line := _with_ending(language.say["terms"], term, endings):
        return language.sentence(line, **spelt_fields(language, code.fields))
    return spelt(language, Sentences(code.crib.reading))


def _teaching(language: Language, event: events.Teaching, code: Code) -> Iterator[str]:
    say, lesson, course = language.say["course"], event.lesson, event.course
    number, example = language.number, Wording(language, code, event.example)
    place = {"number": number(course.number(lesson)), "of": number(len(course.lessons))}
    yield language.sentence(say["lesson"], title=title(language, lesson), **place)
    if lesson.places:
        yield from [example.method()] * (lesson == course.lessons[0])
        for n in lesson.places:
            card = language.card(event.stack.cards[n - 1])
            yield language.sentence(say["card"], position=number(n), card=card)
    elif lesson.part:
        yield from [example.line("course", "sight")] * (lesson == course.lessons[0])
        yield example.method()
        yield from _phrases(language, lesson, event.example, code)
    else:
        yield from example.introduction(lesson.skill)
        question = " ".join(example.question())
        yield language.sentence(say["example"], question=question, working=example.working())
    yield language.sentence(say["goal"], **_goal(language, lesson))


def _phrases(language: Language, lesson: Lesson, example: Problem, code: Code) -> Iterator[str]:
    asking = example.solution
    assert isinstance(asking, CodedQuestion)
    for phrase in asking.blanks[0].phrases:
        if phrase.topic in lesson.topics:
            solved = replace(asking, card=min(phrase.cards))
            yield Wording(language, code, example, solved).working()


def _goal(language: Language, lesson: Lesson) -> Facts:
    goal = {"needed": lesson.needed, "window": lesson.window, "limit": lesson.seconds}
    return {key: language.number(value) for key, value in goal.items()}


def _progress(language: Language, lesson: Lesson, form: Tally) -> Iterator[str]:
    say, goal = language.say["course"], _goal(language, lesson)
    seconds = form.median_seconds or 0.0
    if form.right >= lesson.needed and seconds > lesson.seconds:
        yield language.sentence(say["too_slow"], seconds=round(seconds, 1), **goal)
    elif form.answered:
        yield language.sentence(say["so_far"], **asdict(form), **goal)


def _standing(language: Language, event: events.Standing) -> Iterator[str]:
    say, form = language.say["standing"], event.form
    if event.drill is Drill.COURSE:
        lessons = len(event.course.lessons)
        key = "course_begins" if not event.passed else "course_done" * (event.passed == lessons)
        yield language.sentence(say[key or "course"], passed=event.passed, of=lessons)
    elif not form.answered:
        beginner = "sight_beginner" if event.skill in OF_SIGHT else "beginner"
        yield say["unpractised" if event.passed or event.due else beginner]
    else:
        yield language.sentence(say["form"], **asdict(form))
        if form.median_seconds is not None:
            show = event.course.show_seconds[event.skill]
            yield language.sentence(say["speed"], seconds=round(form.median_seconds, 1), show=show)
    if event.passed or event.due or (form.answered and event.drill is not Drill.COURSE):
        wordings = say["cards_due" if event.skill is Skill.STACK else "topics_due"]
        yield language.sentence(wordings[min(event.due, len(wordings) - 1)], due=event.due)


def _score(language: Language, tally: Tally) -> Iterator[str]:
    say = language.say["coach"]
    if tally.accuracy is None:
        yield say["no_score"]
        return
    yield language.sentence(say["score"], percent=round(100 * tally.accuracy), **asdict(tally))
    if tally.helped:
        yield language.sentence(say["helped"], helped=tally.helped)
    if tally.median_seconds is not None:
        yield language.sentence(say["time"], seconds=round(tally.median_seconds, 1))
    yield language.sentence(say["streak"], streak=tally.streak, best=tally.best_streak)
