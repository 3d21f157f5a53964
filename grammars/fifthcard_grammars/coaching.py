"""What the coach says."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from fifthcard_engine.cards import DECK
from fifthcard_engine.coach import events
from fifthcard_engine.coach.course import Lesson, card_topic
from fifthcard_engine.coach.problems import Problem
from fifthcard_engine.coach.progress import OF_SIGHT, Tally
from fifthcard_engine.coach.sight import CodedQuestion
from fifthcard_engine.codes import Code
from fifthcard_engine.events import Event
from fifthcard_engine.skills import Skill
from fifthcard_engine.utterances import Drill

from . import sight_coaching
from .explaining import Facts
from .language import Language
from .problem_lines import ProblemLines, definition


def sentences(language: Language, event: Event, code: Code) -> Iterator[str]:
    say = language.say["coach"]
    match event:
        case events.Posed(_, problem):
            yield from ProblemLines(language, code, problem).question()
        case events.Verdict(attempt, problem, solution) if not attempt.right:
            yield ProblemLines(language, code, problem, solution).correction(attempt.slip)
        case events.Verdict(attempt):
            yield say["right_with_help" if attempt.helped else "right"]
        case events.NotCaught(reason, problem, tried):
            yield ProblemLines(language, code, problem).line(
                "coach", f"{reason}_{problem.task}", reason
            )
            if not tried:
                yield say["try_help"]
        case events.Help(problem):
            yield ProblemLines(language, code, problem).method()
            yield say["commands"]
        case events.Hint(problem, level):
            yield ProblemLines(language, code, problem).hint(level)
        case events.Explanation(problem, solution):
            yield ProblemLines(language, code, problem, solution).working()
        case events.Why(problem, solution):
            yield from ProblemLines(language, code, problem, solution).why()
        case events.Definition(term):
            yield definition(language, term, code)
        case events.Tip(problem, slip, counted_start):
            yield ProblemLines(language, code, problem).tip(slip, counted_start)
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


def _teaching(language: Language, event: events.Teaching, code: Code) -> Iterator[str]:
    say, lesson, course = language.say["course"], event.lesson, event.course
    number, example = language.number, ProblemLines(language, code, event.example)
    place = {"number": number(course.number(lesson)), "of": number(len(course.lessons))}
    yield language.sentence(say["lesson"], title=title(language, lesson), **place)
    if lesson.places:
        if lesson == course.lessons[0]:
            yield example.method()
        for n in lesson.places:
            card = language.card(event.stack.cards[n - 1])
            yield language.sentence(say["card"], position=number(n), card=card)
    elif lesson.part:
        if lesson == course.lessons[0]:
            yield example.line("course", "sight")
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
            yield ProblemLines(language, code, example, solved).working()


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
        key = {0: "course_begins", lessons: "course_done"}.get(event.passed, "course")
        yield language.sentence(say[key], passed=event.passed, of=lessons)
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
