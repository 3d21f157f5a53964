"""What each view is told."""

import secrets
import threading
from collections.abc import Callable, Sequence

from fifthcard_engine import Card
from fifthcard_engine.codes import CODES, Code
from fifthcard_engine.events import Dialogue, Event, Ignored, NearMiss
from fifthcard_engine.pace import Abandoned, Continued, Waiting
from fifthcard_engine.programme import NoMoreTricks, Programme, TrickBegins
from fifthcard_engine.tricks.five_card import Show
from fifthcard_engine.tricks.five_card.events import Refused
from fifthcard_engine.tricks.needs import Need
from fifthcard_engine.tricks.trick import Trick
from fifthcard_grammars.language import Language
from fifthcard_grammars.replies import Line
from fifthcard_grammars.texts import spelt

from ..show.faults import Fault, Trouble
from ..show.items import Paused, Ready
from ..show.observer import Observer
from .views import ANSWERS, ClassRounds, Json, Sentence, ShownHint, TrickView, sentences, view_of
from .words import word

# These never "recover".
PASSING = (Trouble.OVERFLOW, Trouble.TYPING, Trouble.SCREEN, Trouble.FILE, Trouble.LEAK)
ASIDES = (Ready, TrickBegins, NoMoreTricks, NearMiss, Waiting)  # They change nothing in the trick.


class ScreenState(Observer):
    catches_up = True

    def __init__(self, language: Language, code: Code, changed: Callable[[], None]) -> None:
        self._language = language
        self.show = secrets.token_hex(8)  # A resumed show keeps its old one.
        self.needs: tuple[Need, ...] = ()
        self.conventions = dict(CODES)
        self.convention = self._name(code)
        self._changed, self._lock = changed, threading.Lock()
        self._trick: Trick | None = None
        self._view = self._public = self._answering = TrickView()
        self._views: dict[int, tuple[Trick, TrickView]] = {}  # A trick may be come back to.
        self._rounds = ClassRounds(self._name)
        self._hint = ShownHint()
        self._in_answer = False  # The last line to begin was an answer's.
        self._act: Json = {"tricks": [], "number": 1, "over": False}
        self._paused = False
        self._level: int | None = None
        self._prompt = ""
        self._message: list[Sentence] = []
        self._news: list[Sentence] | None = None  # What has been said since the last step.
        self._faults: dict[Trouble, str] = {}

    def view(self, name: str) -> Json:
        with self._lock:
            if name == "performer":
                return self._performer()
            lessons = {
                "rounds": self._rounds.listed(),
                "convention": self.convention,
                "show": self.show,
            }
            hint = self._hint.audience() if self._public is self._view else {}
            return self._public.audience() | hint | (lessons if name == "class" else {})

    def prompt(self, text: str) -> None:
        """Put a question on the phone, or with no text take it away."""
        with self._lock:
            self._prompt = text
        self._changed()

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        with self._lock:
            match event:
                case Fault(part, message) if part in PASSING:
                    self._message = [Sentence(message)]
                case Fault(part, message, over):
                    self._faults[part] = "" if over else message
                case Paused(paused):
                    self._paused = paused
                case Ignored():
                    pass
                case _:
                    self._hint.told(event)
                    if not isinstance(event, ASIDES):
                        self._view.told(event, lines)
                    self._follow_answer(event, lines)
                    self._message = self._news = [
                        *(self._news or ()),
                        *_sentences(self._language, event, lines),
                    ]
        self._changed()

    def voiced(self, reveal: Event) -> None:
        with self._lock:
            self._view.voiced(reveal)
            self._rounds.voiced(reveal)
            self._hint.voiced(reveal)
        self._changed()

    def hinted(self, reveal: Event, parts: tuple[str, ...]) -> None:
        with self._lock:
            self._hint.hinted(reveal, parts)
        self._changed()

    def stepped(self, dialogue: Dialogue) -> None:
        assert isinstance(dialogue, Programme)
        with self._lock:
            before = self._performer(), self._public.audience()
            self._follow(dialogue)
            changed = before != (self._performer(), self._public.audience())
            if changed and self._news is None:
                self._message = []
            self._news = None
        if changed:
            self._changed()

    def metered(self, decibels: float, partial: str) -> None:
        with self._lock:
            self._level = round(decibels)
        self._changed()

    def _follow_answer(self, event: Event, lines: Sequence[Line]) -> None:
        if event.name in ANSWERS:
            self._answering, self._in_answer = self._view, True
        elif not isinstance(event, Continued):
            self._in_answer &= not lines
        elif self._in_answer and not event.again:
            self._answering.answer = [*self._answering.answer, *sentences(lines)]

    def _follow(self, programme: Programme) -> None:
        if programme.trick is not self._trick:
            self._trick, covert = programme.trick, programme.covert
            trick, view = self._views.get(programme.number, (None, self._view))
            if trick is not self._trick:
                view = view_of(programme, ClassRounds(self._name) if covert else self._rounds)
                self._views[programme.number] = self._trick, view
            self._view, self._public = view, TrickView() if covert else view
        if isinstance(programme.trick, Show):
            self.convention = self._name(programme.trick.code)
        self._view.stepped()
        self.needs = programme.needs()
        self._act = {
            "tricks": [self._language.names["tricks"].get(name, name) for name in programme.names],
            "number": programme.number,
            "phase": programme.trick.phase,
            "waiting": programme.in_suspense,
            "finished": programme.finished,
            "over": programme.over,
        }

    def _name(self, code: Code) -> str:
        """Return a code's name in the phone's list, and add it if it is the user's own."""
        if code not in self.conventions.values():
            number = len(self.conventions) - len(CODES) + 1
            name = word(
                self._language,
                "own_convention" if number == 1 else "further_convention",
                number=number,
            )
            self.conventions = self.conventions | {name: code}
        return next(name for name, each in self.conventions.items() if each == code)

    def _performer(self) -> Json:
        return {
            **self._view.performer(),
            **self._act,
            "needs": [_listed(need) for need in self.needs],
            "paused": self._paused,
            "prompt": self._prompt,
            "message": self._message,
            "instruction": self._view.instruction,
            "answer": self._answering.answer,
            "faults": [message for message in self._faults.values() if message],
            "level": self._level,
            "convention": self.convention,
            "conventions": list(self.conventions),
            "rules": spelt(self._language, self.conventions[self.convention].summary or ""),
        }


def _listed(need: Need) -> Json:
    known = str(need.known) if isinstance(need.known, Card) else need.known
    return {"name": need.name, "takes": need.takes, "wanted": need.wanted, "known": known}


def _sentences(language: Language, event: Event, lines: Sequence[Line]) -> list[Sentence]:
    if isinstance(event, Refused):
        card = language.card(event.card) if event.card else ""
        return [Sentence(language.sentence(language.tables["refusals"][event.reason], card=card))]
    if isinstance(event, NearMiss):
        return [Sentence(word(language, f"nearly_{event.phrase}"))]
    if isinstance(event, Waiting | Abandoned):
        return [Sentence(word(language, event.name))]
    return sentences(lines)
