"""The coach's state machine: ask, listen, mark, and ask again."""

from collections.abc import Callable
from dataclasses import replace

from ..events import Event
from ..inputs import Deaf, End, Input, Silence
from ..skills import Skill
from ..utterances import Drill, Tokens, Utterance, Vocabulary, Word, names_a_card, numbers_in
from .answers import Replying, Signalling, Uncaught, has_a_phrase, sounds_like_a_try
from .course import Lesson
from .dealer import Dealer
from .events import (
    Definition,
    Explanation,
    Help,
    Hint,
    NotCaught,
    Pace,
    Posed,
    Score,
    Summary,
    Tip,
    Verdict,
    Why,
)
from .problems import Mark, Solution
from .progress import Attempt, Record, tally
from .sight import CodedQuestion
from .study import Learner, Lessons, Study

GIVE_UP_AFTER = 10.0  # Silence in the middle of an answer.
LONGEST_TIMED = 300.0  # Any longer was a break, not thought.
SPEEDS = (0.55, 0.7, 0.85, 1.0, 1.2, 1.45, 1.75)
TERMS = {
    Word.WHAT_SUIT: "suit",
    Word.WHAT_RANK: "rank",
    Word.WHAT_KEY: "key",
    Word.WHAT_CLOCK: "clock",
    Word.WHAT_SIGNAL: "signal",
    Word.WHAT_STACK: "stack",
}
QUESTIONS = (*TERMS, Word.WHY)
# If two are said at once, the earlier counts: "I don't know, give me a hint" asks for a hint.
COMMANDS = (
    *(*Drill, Word.STOP, Word.SKIP, Word.HINT, Word.EXPLAIN, Word.SCORE),
    *(Word.SLOWER, Word.FASTER, *QUESTIONS, Word.HELP, Word.REPEAT, Word.UNKNOWN),
)


class Coach:
    def __init__(
        self,
        dealer: Dealer,
        drill: Drill,
        record: Record | None = None,
        count: int | None = None,
        course: Skill = Skill.READ,
        lesson: Lesson | None = None,
    ) -> None:
        """With no `record`, the past plays no part. `course` is the skill that it leads up to."""
        self.over = False
        self._dealer, self._count = dealer, count
        self._learner = Learner(record, dealer.seed)
        self._attempts: list[Attempt] = []
        self._last_solution: Solution | None = None
        self._why: Why | None = None
        self._mistakes: dict[Skill, Mark] = {}  # The last of each skill, unless it drew a tip.
        self._now: float | None = 0.0
        self._pace = SPEEDS.index(1.0)
        self._opening = self._begin(drill, course, lesson)

    @property
    def vocabulary(self) -> Vocabulary:
        if isinstance(self._problem.solution, CodedQuestion):
            return Vocabulary.SIGNAL_DRILL
        if not self._problem.cards_wanted:
            return Vocabulary.STACK_DRILL
        if self._problem.answer.coin:
            return Vocabulary.COIN_DRILL
        return Vocabulary.JOKER_DRILL if self._dealer.code.has_jokers else Vocabulary.CARD_DRILL

    def start(self) -> list[Event]:
        return self._opening

    def step(self, heard: Input) -> list[Event]:
        events: list[Event] = []
        match heard:
            case _ if self.over:
                pass
            case Utterance():
                self._now = heard.t
                events = self._hear(heard)
            case Deaf(t) if self._asked_at is not None and self._now is not None:
                self._asked_at += t - self._now  # The clock stands still while it speaks.
            case Silence(t) if self._stalls_at is not None and t > self._stalls_at:
                events = self._not_caught(Uncaught.UNFINISHED)
            case End():
                events = self._finish()
        self._now = heard.t
        return [replace(event, t=heard.t) for event in events]

    def _begin(self, drill: Drill, course: Skill, lesson: Lesson | None = None) -> list[Event]:
        self._study: Study
        self._why = None
        if drill is Drill.COURSE:
            self._study = Lessons(course, self._dealer, self._learner, lesson)
        else:
            self._study = Study(drill, Skill(drill), self._dealer, self._learner)
        return [*self._study.opening(), *self._deal()]

    def _deal(self) -> list[Event]:
        first, self._problem = self._study.next()
        self._learner.plan.asked(self._problem.items)
        self._asked_at, self._hints = self._now, 0
        return [*first, *self._ask()]

    def _ask(self) -> list[Event]:
        self._listen_afresh()
        return [Posed(self._study.drill, self._problem)]

    def _listen_afresh(self) -> None:
        problem, code = self._problem, self._dealer.code
        asking = problem.solution
        self._answer = (
            Signalling(asking) if isinstance(asking, CodedQuestion) else Replying(problem, code)
        )
        self._stalls_at: float | None = None

    def _hear(self, utterance: Utterance) -> list[Event]:
        problem = self._problem
        match command := next((c for c in COMMANDS if utterance.probably(_is_only(c))), None):
            case None:
                return self._take(utterance)
            case Drill():
                return self._begin(command, self._study.skill)
            case Word.STOP:
                return self._finish()
            case Word.SKIP:
                self._why = None
                return self._deal()
            case Word.HINT:
                self._hints += 1
                return [Hint(problem, self._hints)]
            case Word.UNKNOWN if problem.solution:
                return self._score(problem.solution, None)
            case Word.WHY if self._why:
                return [self._why, *self._ask()]
            case Word() if command in TERMS:
                return [Definition(TERMS[command]), *self._ask()]
            case Word.UNKNOWN | Word.HELP | Word.WHY:
                return [Help(problem), *self._ask()]
            case Word.EXPLAIN:
                # An answer that has been given away is not scored, but it does come back.
                self._learner.plan.missed(problem.items)
                told = Explanation(problem, problem.solution or self._last_solution)
                self._why = Why(problem, told.solution) if told.solution else None
                return [told, *self._deal()]
            case Word.SCORE:
                return [Score(tally(self._attempts)), *self._study.progress()]
            case Word.SLOWER | Word.FASTER:
                return [self._change_pace(slower=command is Word.SLOWER), *self._ask()]
        return self._ask()

    def _take(self, utterance: Utterance) -> list[Event]:
        match self._answer.hear(utterance):
            case Mark() as mark:
                return self._score(mark.solution, mark)
            case Uncaught() as reason:
                return self._not_caught(reason, utterance.probably(sounds_like_a_try))
        begun = self._answer.begun and self._now is not None
        self._stalls_at = (self._now or 0) + GIVE_UP_AFTER if begun else None
        return []

    def _not_caught(self, reason: Uncaught, tried: bool = True) -> list[Event]:
        self._listen_afresh()
        return [NotCaught(reason, self._problem, tried)]

    def _change_pace(self, slower: bool) -> Pace:
        wanted = self._pace + (-1 if slower else 1)
        self._pace = min(max(wanted, 0), len(SPEEDS) - 1)
        return Pace(SPEEDS[self._pace], slower, changed=self._pace == wanted)

    def _score(self, solution: Solution, mark: Mark | None) -> list[Event]:
        """There is no mark if the learner did not know."""
        problem, self._why = self._problem, Why(self._problem, solution)
        attempt = Attempt(
            drill=self._study.drill,
            skill=problem.skill,
            topics=problem.practised_by(solution),
            right=mark is not None and mark.slip is None,
            seconds=self._seconds() if mark else None,
            slip=mark.slip if mark else None,
            helped=self._hints > 0,
            lesson=self._study.lesson_of(problem),
        )
        self._attempts.append(attempt)
        self._learner.answered(attempt)
        if problem.skill is Skill.DECK:
            self._last_solution = solution
        tip = self._tip(mark) if mark else []
        events = [Verdict(attempt, problem, solution), *tip, *self._study.after(attempt)]
        return [*events, *(self._finish() if len(self._attempts) == self._count else self._deal())]

    def _tip(self, mark: Mark) -> list[Event]:
        """Right answers between two mistakes are no cure, since few hands hold any one trap."""
        if mark.slip is None:
            return []
        last = self._mistakes.pop(self._problem.skill, None)
        # A count that is out by one can look like several slips, so it is followed apart.
        counted_start = last is not None and last.counted_start and mark.counted_start
        if counted_start or (last and last.slip is mark.slip):
            return [Tip(self._problem, mark.slip, counted_start)]
        self._mistakes[self._problem.skill] = mark
        return []

    def _seconds(self) -> float | None:
        if self._now is None or self._asked_at is None:
            return None
        taken = round(self._now - self._asked_at, 2)
        return taken if 0 <= taken <= LONGEST_TIMED else None

    def _finish(self) -> list[Event]:
        self.over = True
        return [Summary(tally(self._attempts))]


def _is_only(command: Word | Drill) -> Callable[[Tokens], bool]:
    """A command counts unless an answer comes with it. "Why not the six of clubs?" has none."""
    if command in QUESTIONS:
        return lambda tokens: command in tokens and not has_a_phrase(tokens)
    answers = (names_a_card, numbers_in, has_a_phrase)
    return lambda tokens: command in tokens and not any(test(tokens) for test in answers)
