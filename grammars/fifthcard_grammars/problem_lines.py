"""What the coach says about one problem: its question, hints, method and working."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from fifthcard_engine.coach import events
from fifthcard_engine.coach.problems import Problem, Solution
from fifthcard_engine.coach.sight import CodedQuestion
from fifthcard_engine.codes import Code, Slip, Worked
from fifthcard_engine.codes.text import Sentences
from fifthcard_engine.skills import Skill, Task
from fifthcard_engine.stacks import Sighting, Stebbins

from . import explaining, sight_coaching
from .explaining import Facts
from .language import Language
from .texts import spelt, spelt_fields

# A line's name may have an ending, for a wording that fits only some codes or stacks.
PLAIN, LEARNT = ("",), ("_learnt", "")
TERMS_OF_A_CODE = ("key", "signal")


class ProblemLines:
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
        is_cut = isinstance(sought, Sighting) and sought.bottom != sought.stack.bottom
        if is_cut and task is not Task.NEXT:
            yield self.line("coach", "bottom")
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


def definition(language: Language, term: str, code: Code) -> str:
    endings = code.endings if term in TERMS_OF_A_CODE else PLAIN
    if line := _with_ending(language.say["terms"], term, endings):
        return language.sentence(line, **spelt_fields(language, code.fields))
    return spelt(language, Sentences(code.crib.reading))
