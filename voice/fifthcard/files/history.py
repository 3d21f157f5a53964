"""Practice history in SQLite: one transaction an answer, so a kill loses nothing answered."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from datetime import date
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple, TypeVar

from fifthcard_engine.coach.events import Passed, Verdict
from fifthcard_engine.coach.progress import OF_SIGHT, Attempt, Record, StudyItem
from fifthcard_engine.coach.sight import Syllabus
from fifthcard_engine.codes import Slip
from fifthcard_engine.events import Event
from fifthcard_engine.skills import Skill
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.replies import Line

from ..errors import BadInput
from ..show.faults import Fault, Trouble
from ..show.observer import Observer
from ..system import folders

# The statements that lead from each format to the next. None rewrites a row, so all are quick.
MIGRATIONS = (
    (
        """CREATE TABLE answers (
            at REAL NOT NULL, convention TEXT NOT NULL, drill TEXT NOT NULL, topics TEXT NOT NULL,
            correct INTEGER NOT NULL, seconds REAL, slip TEXT
        )""",
    ),
    (
        "ALTER TABLE answers ADD COLUMN stack TEXT NOT NULL DEFAULT 'stebbins'",
        "ALTER TABLE answers ADD COLUMN skill TEXT",
        "ALTER TABLE answers ADD COLUMN helped INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE answers ADD COLUMN lesson TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE reviews (
            subject TEXT, skill TEXT, topic TEXT, stability REAL, difficulty REAL,
            reviewed INTEGER, due INTEGER, PRIMARY KEY (subject, skill, topic)
        )""",
        """CREATE TABLE passes (
            subject TEXT, skill TEXT, lesson TEXT, at REAL, PRIMARY KEY (subject, skill, lesson)
        )""",
    ),
    (
        "ALTER TABLE answers ADD COLUMN signals TEXT NOT NULL DEFAULT 'second-sight'",
        "CREATE TABLE syllabuses (subject TEXT PRIMARY KEY, parts TEXT)",
    ),
)
FORMAT = len(MIGRATIONS)
LATEST = 1000  # Answers that a sitting reads, and that a migration makes its schedule from.
COLUMNS = """at, convention, stack, signals,
    drill, skill, topics, correct, seconds, slip, helped, lesson"""
SIGHT = f"({', '.join(repr(skill.value) for skill in OF_SIGHT)})"
OF_SUBJECTS = f"""subject = CASE WHEN skill = 'stack' THEN :stack
    WHEN skill IN {SIGHT} THEN :signals ELSE :convention END"""
# The first format kept a convention's whole path.
OF_CODE = f"""coalesce(skill, drill) != 'stack' AND coalesce(skill, drill) NOT IN {SIGHT}
    AND convention LIKE '%' || :name"""
OF_SIGNALS = f"skill IN {SIGHT} AND signals = :name"
OF_STACK = "coalesce(skill, drill) = 'stack' AND stack = :name"
# What a damaged file raises, in SQLite or where its values are used.
DAMAGE = (sqlite3.Error, ValueError, TypeError, AttributeError, ArithmeticError)

OnFault = Callable[[Fault], None]
Found = TypeVar("Found")


class Subjects(NamedTuple):
    """The code, the stack and the signals that are being practised. Each keeps its own progress."""

    convention: str = "standard"
    stack: str = "stebbins"
    signals: str = "second-sight"

    @staticmethod
    @cache
    def named(*names: str) -> "Subjects":
        """A file goes by its own name, so that moving it loses nothing."""
        return Subjects(*(PureWindowsPath(name).name.lower() for name in names))

    def of(self, skill: Skill) -> str:
        if skill in OF_SIGHT:
            return self.signals
        return self.stack if skill is Skill.STACK else self.convention


class Entry(NamedTuple):
    at: float  # Seconds since 1970.
    subjects: Subjects
    attempt: Attempt

    @property
    def subject(self) -> str:
        return self.subjects.of(self.attempt.skill)


class History(Observer):
    def __init__(
        self,
        report: OnFault,
        subjects: Subjects = Subjects(),  # noqa: B008
        path: Path | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.path = path or folders.data() / "history.sqlite"
        self._report, self._subjects, self._clock = report, subjects, clock
        self.syllabus: Syllabus | None = None  # Kept too, since the file of signals may go.
        self._unsaved: list[tuple[float, Verdict | Passed]] = []

    def entries(self) -> list[Entry]:
        """Return every answer, oldest first."""
        return self._read(_entries) or []

    def record(self, subjects: Subjects | None = None) -> Record:
        """Return what a sitting starts from. Only the latest answers are loaded, to start fast."""
        wanted, today = subjects or self._subjects, _day(self._clock())
        return self._read(lambda database: _record(database, wanted, today)) or Record()

    def syllabuses(self) -> dict[str, Syllabus]:
        """Return the shape of each code of signals, as it was last practised."""
        return self._read(_syllabuses) or {}

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if isinstance(event, Verdict | Passed):
            self._unsaved.append((self._clock(), event))
            self._flush("It tries again after the next answer, and at the end.")

    def close(self) -> None:
        if self._unsaved:
            self._flush("The answers since the first warning are lost.")

    def _flush(self, otherwise: str) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(self._connect()) as database:
                self._upgrade(database)
                with database:
                    database.execute("BEGIN IMMEDIATE")
                    for at, each in self._unsaved:
                        _save(database, at, self._subjects, each)
                    if self.syllabus:
                        row = self._subjects.signals, json.dumps(self.syllabus)
                        database.execute("REPLACE INTO syllabuses VALUES (?,?)", row)
        except (*DAMAGE, OSError) as error:
            message = f"Cannot save to {self.path} ({error}). {otherwise}"
            self._report(Fault(Trouble.HISTORY, message))
        else:
            self._unsaved.clear()

    def _read(self, query: Callable[[sqlite3.Connection], Found]) -> Found | None:
        """Return None if there is no history. A damaged file is set aside, never overwritten."""
        if not self.path.exists():
            return None
        identity = self.path.stat().st_ino
        try:
            with closing(self._connect()) as database:
                if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError
                with closing(self._readable(database)) as upgraded:
                    return query(upgraded)
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_ERROR:  # Locked or read-only, but sound.
                raise BadInput(f"Cannot use the practice history {self.path}: {error}.") from error
        except DAMAGE:
            pass
        self._set_aside(identity)
        return None

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=10)

    def _readable(self, database: sqlite3.Connection) -> sqlite3.Connection:
        """Return the history in today's format. A read-only file is upgraded in memory."""
        try:
            self._upgrade(database)
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_READONLY:
                raise
            database.backup(copy := sqlite3.connect(":memory:"))
            self._upgrade(copy)
            return copy
        return database

    def _upgrade(self, database: sqlite3.Connection) -> None:
        if _version(database) == FORMAT:
            return
        with database:
            database.execute("BEGIN IMMEDIATE")  # Another copy may be starting too.
            if (version := _version(database)) > FORMAT:
                raise BadInput(f"{self.path} comes from a newer fifthcard. Upgrade to use it.")
            for statements in MIGRATIONS[version:]:
                for statement in statements:
                    database.execute(statement)
            if version == 1:  # It has answers, but no schedule.
                _schedule(database, _entries(database, LATEST))
            database.execute(f"PRAGMA user_version = {FORMAT}")

    def _set_aside(self, identity: int) -> None:
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.time_ns()}")
        try:
            if self.path.stat().st_ino == identity:  # Or another copy has already done it.
                self.path.rename(aside)
        except FileNotFoundError:
            return
        except OSError as error:
            raise BadInput(f"The practice history {self.path} is damaged. Move it away.") from error
        message = f"The practice history was damaged. It is kept as {aside}, and a new one begins."
        self._report(Fault(Trouble.HISTORY, message))


def _code(error: sqlite3.Error) -> int:
    """Return the primary result code. Python gives none when it cannot decode a text."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _day(at: float) -> int:
    return date.fromtimestamp(at).toordinal()


def _entries(
    database: sqlite3.Connection, latest: int = -1, where: str = "TRUE", name: str = ""
) -> list[Entry]:
    query = f"SELECT {COLUMNS} FROM answers WHERE {where} ORDER BY rowid DESC LIMIT :latest"
    return [_entry(row) for row in database.execute(query, {"latest": latest, "name": name})][::-1]


def _entry(row: tuple[Any, ...]) -> Entry:
    at, *names, drill, skill, topics, right, seconds, slip, helped, lesson = row
    attempt = Attempt(
        drill=Drill(drill),
        skill=Skill(skill or drill),  # In the first format, each drill was one skill.
        topics=tuple(topics.split()),
        right=bool(right),
        seconds=None if seconds is None else float(seconds),
        slip=Slip(slip) if slip else None,
        helped=bool(helped),
        lesson=lesson,
    )
    return Entry(float(at), Subjects.named(*names), attempt)


def _record(database: sqlite3.Connection, subjects: Subjects, today: int) -> Record:
    def rows(columns: str, table: str) -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM {table} WHERE {OF_SUBJECTS}"
        return database.execute(query, subjects._asdict())

    latest = _entries(database, LATEST, OF_CODE, subjects.convention)
    latest += _entries(database, LATEST, OF_STACK, subjects.stack)
    latest += _entries(database, LATEST, OF_SIGNALS, subjects.signals)
    attempts = [each.attempt for each in latest if each.subject == subjects.of(each.attempt.skill)]
    reviews = rows("skill, topic, due", "reviews")
    days = {StudyItem(Skill(skill), topic): due - today for skill, topic, due in reviews}
    return Record(attempts, days, frozenset(name for (name,) in rows("lesson", "passes")))


def _syllabuses(database: sqlite3.Connection) -> dict[str, Syllabus]:
    return {
        subject: {part: tuple(topics) for part, topics in json.loads(parts).items()}
        for subject, parts in database.execute("SELECT subject, parts FROM syllabuses")
    }


def _save(
    database: sqlite3.Connection, at: float, subjects: Subjects, event: Verdict | Passed
) -> None:
    if isinstance(event, Passed):
        skill = event.lesson.skill
        passed = subjects.of(skill), skill, event.lesson.name, at
        database.execute("INSERT OR IGNORE INTO passes VALUES (?,?,?,?)", passed)
        return
    each = event.attempt
    asked = at, *subjects, each.drill, each.skill, " ".join(each.topics)
    answered = each.right, each.seconds, each.slip, each.helped, each.lesson
    insert = f"INSERT INTO answers ({COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?,?,?)"
    database.execute(insert, (*asked, *answered))
    _schedule(database, [Entry(at, subjects, each)])


def _schedule(database: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    from .reviews import Retention, reviewed

    query = """SELECT stability, difficulty, reviewed, due FROM reviews
        WHERE (subject, skill, topic) = (?,?,?)"""
    for entry in entries:
        for item in entry.attempt.items:
            key = entry.subject, *item
            row = database.execute(query, key).fetchone()
            memory = reviewed(row and Retention(*row), entry.attempt.known, _day(entry.at))
            database.execute("REPLACE INTO reviews VALUES (?,?,?,?,?,?,?)", (*key, *memory))
