"""Putting a session together: its dialogue and its words, the devices, and whoever watches."""

from collections import Counter
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from fifthcard_engine.events import Audience, Dialogue
from fifthcard_engine.utterances import Word
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import Language
from fifthcard_grammars.replies import Line, Replies

from ..display.jsonlines import JsonLines
from ..display.terminal import Terminal
from ..setup.settings import Settings
from ..show import faults
from ..show.items import Ready
from ..show.observer import Observer
from ..show.rules import Act, Rules
from .devices import Devices
from .loop import Session
from .performance import Performance

if TYPE_CHECKING:
    from ..screen.server import Screen


class Stage(Devices):
    def __init__(self, settings: Settings, json: bool, fetch_missing: bool = False) -> None:
        super().__init__(settings, fetch_missing)
        self.json = json
        self.terminal = Terminal(settings.pack)
        self.observers: list[Observer] = []  # Besides the one that prints.
        self.screen: Screen | None = None

    def session(self, dialogue: Dialogue, rules: Rules, source: str | None = None) -> Session:
        interpreter = Interpreter(rules.pack)
        interpreter.expect({Word.CUE: rules.cue, Word.REVEAL: rules.hold}, rules.signals)
        observers = self._observers(rules.pack, source)
        return Session(dialogue, interpreter, self.replies(rules), observers, self.speaker)

    def performance(self, act: Act, source: str | None = None) -> Performance:
        used = Counter[tuple[str, ...]]()
        replies = [replace(self.replies(rules), used=used) for rules in act.tricks]
        return Performance(act, replies, self._observers(act.language, source), self.speaker)

    def _observers(self, language: Language, source: str | None) -> list[Observer]:
        """The printer comes last, so that whatever it reports has already been saved."""
        self.terminal = Terminal(language)  # Each log that is replayed has its own.
        return [*self.observers, JsonLines(source) if self.json else self.terminal]

    def replies(self, rules: Rules) -> Replies:
        style, earpiece = rules.style, bool(self.settings.earpiece)
        return Replies(rules.pack, rules.convention, style, earpiece, rules.covert, rules.wordings)

    def repertory(self, act: Act, earpiece: bool = False) -> list[Line]:
        """Return every line that an act may say aloud, or would if it had an `earpiece`."""
        earpiece |= bool(self.settings.earpiece)
        programme, lines = act.programme(), []
        for number, rules in enumerate(act.tricks, 1):
            events = (*programme.repertory(number), *faults.repertory())
            lines += replace(self.replies(rules), earpiece=earpiece).repertory(events)
        return [line for line in lines if earpiece or line.audience is not Audience.SECRET]

    def add_screen(self, host: str | None, port: int, rules: Rules, renew: bool = False) -> None:
        from ..screen.server import Screen

        self.screen = self.enter_context(closing(Screen(host, port, rules, self.inbox, renew)))
        self.observers += [self.screen.state, self.screen.safeguards]

    def ready(self) -> Ready:
        return self.screen.announce() if self.screen else Ready()
