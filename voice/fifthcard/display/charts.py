"""Practice history as small charts, or as JSON."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict
from datetime import date

from rich.text import Text

from fifthcard_engine import Convention
from fifthcard_engine.coach.course import Course, code_course, sight_course, stack_course
from fifthcard_engine.coach.events import lesson_facts, tally_facts
from fifthcard_engine.coach.progress import OF_SIGHT, RECENT, Attempt, Tally, tally, weak_spots
from fifthcard_engine.coach.report import LessonState, Report, report
from fifthcard_engine.codes import CODES
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import stebbins
from fifthcard_engine.utterances import Drill
from fifthcard_grammars import coaching
from fifthcard_grammars.language import Language

from ..files.history import Entry, History
from .jsonlines import emit
from .terminal import complain, console, show

DAYS, SPOTS, LABEL, BAR = 14, 5, 26, 20


class Charts:
    def __init__(self, language: Language, only: Drill | None) -> None:
        self._language = language
        self._history = History(lambda fault: complain(fault.message))
        self._entries = [e for e in self._history.entries() if only in (None, e.attempt.drill)]
        self._attempts = [entry.attempt for entry in self._entries]

    def show(self) -> None:
        if not self._entries:
            show(_words(self._language, "empty"))
            return
        _chart(self._language, "days", list(self._tallies(_day).items())[-DAYS:])
        _chart(self._language, "drills", list(self._tallies(_drill).items()))
        spots = weak_spots(self._attempts)[:SPOTS]
        _chart(
            self._language,
            "weak_spots",
            [(coaching.topic(self._language, name), own) for name, own in spots],
        )
        for subject, standing in self._courses():
            _show_course(self._language, subject, standing)
        if slips := ", ".join(f"{slip} {count}" for slip, count in self._slips().items()):
            show(_words(self._language, "slips", slips=slips))
        whole = tally(self._attempts)
        show(
            _words(self._language, "whole_with_help" if whole.helped else "whole", **asdict(whole))
        )

    def emit(self) -> None:
        groups = {
            "days": self._tallies(_day).items(),
            "drills": self._tallies(_drill).items(),
            "weak_spots": weak_spots(self._attempts),
        }
        fields = tally_facts(tally(self._attempts))
        for name, rows in groups.items():
            fields[name] = {label: tally_facts(own) for label, own in rows}
        courses = [_course_fields(*each) for each in self._courses()]
        emit(fields | {"slips": self._slips(), "courses": courses})

    def _tallies(self, label: Callable[[Entry], str]) -> dict[str, Tally]:
        groups: dict[str, list[Attempt]] = defaultdict(list)
        for entry in self._entries:
            groups[label(entry)].append(entry.attempt)
        return {name: tally(groups[name]) for name in sorted(groups)}

    def _slips(self) -> dict[str, int]:
        return dict(Counter(e.slip for e in self._attempts[-RECENT:] if e.slip).most_common())

    def _courses(self) -> Iterator[tuple[str, Report]]:
        """Report on every code, stack and set of signals that has been practised."""
        practised = {
            (e.attempt.skill in OF_SIGHT, e.attempt.skill is Skill.STACK, e.subject): e
            for e in self._entries
        }
        for _, entry in sorted(practised.items()):
            yield entry.subject, report(self._course(entry), self._history.record(entry.subjects))

    def _course(self, entry: Entry) -> Course:
        """A user's own file may be gone, but a report needs only the shape of its course."""
        if entry.attempt.skill in OF_SIGHT:
            return sight_course(self._history.syllabuses().get(entry.subject, {}))
        if entry.attempt.skill is Skill.STACK:
            return stack_course(stebbins())
        return code_course(CODES.get(entry.subject, Convention()))


def _day(entry: Entry) -> str:
    return date.fromtimestamp(entry.at).isoformat()


def _drill(entry: Entry) -> str:
    return entry.attempt.drill


def _words(language: Language, name: str, **fields: object) -> str:
    return language.fill(language.tables["charts"][name], **fields)


def _chart(language: Language, title: str, rows: list[tuple[str, Tally]]) -> None:
    full, empty = "█·" if console().encoding.startswith("utf") else "#."
    if rows:
        show(_words(language, title), style="bold")
    for label, own in rows:
        accuracy = own.accuracy or 0.0
        lit = round(BAR * accuracy)
        bar = Text(full * lit + empty * (BAR - lit), "green" if accuracy >= 0.9 else "yellow")
        notes = [_words(language, "share", accuracy=accuracy, answered=own.answered)]
        if own.median_seconds is not None:
            notes.append(_words(language, "time", seconds=own.median_seconds))
        if own.helped:
            notes.append(_words(language, "helped", helped=own.helped))
        show(f"  {label:{LABEL}}", bar, " " + "  ".join(notes))


def _show_course(language: Language, subject: str, standing: Report) -> None:
    counts = {"passed": standing.passed, "of": len(standing.lessons), "due": standing.due}
    show(_words(language, "course", subject=subject, **counts), style="bold")
    for number, (lesson, state, form) in enumerate(standing.lessons, 1):
        note = _words(
            language, state, needed=lesson.needed, window=lesson.window, seconds=lesson.seconds
        )
        if form.answered and state is not LessonState.PASSED:
            note += _words(language, "so_far", **asdict(form))
        label = f"{number:2} {coaching.title(language, lesson)}"
        show(f"  {label:{LABEL}}{note}", style="dim" if state is LessonState.WAITING else "")
    show(_words(language, "speeds", subject=subject), style="bold")
    for skill, seconds, show_seconds in standing.speeds:
        note = _words(
            language, "untimed" if seconds is None else "speed", seconds=seconds, show=show_seconds
        )
        quick = seconds is not None and seconds <= show_seconds
        label = language.names["lessons"][skill]
        show(f"  {label:{LABEL}}{note}", style="green" if quick else "")


def _course_fields(subject: str, standing: Report) -> dict[str, object]:
    lessons = [
        lesson_facts(standing.course, lesson) | {"state": state} | tally_facts(form)
        for lesson, state, form in standing.lessons
    ]
    speeds = {s: {"median_seconds": own, "show_seconds": show} for s, own, show in standing.speeds}
    counts = {"passed": standing.passed, "due": standing.due}
    return {"subject": subject, **counts, "lessons": lessons, "speeds": speeds}
