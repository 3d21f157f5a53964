"""What keeps one slip of the thumb from costing a trick. Only a page's taps pass through here."""

import threading
from collections.abc import Callable, Sequence

from fifthcard_engine.events import Dialogue, Event
from fifthcard_engine.inputs import Button, Jump, Tap
from fifthcard_engine.programme import Programme, Visit
from fifthcard_grammars.language import Language
from fifthcard_grammars.replies import Line

from ..show.inbox import Command, Control
from ..show.observer import Observer
from .words import word

ASKS_FOR = 5.0  # Seconds in which a second tap confirms the first.
CLICKS = {Control.GO: Tap(Button.GO), Control.BACK: Tap(Button.BACK)}


class Safeguards(Observer):
    def __init__(self, language: Language, prompt: Callable[[str], None]) -> None:
        self._language, self._prompt = language, prompt
        self._programme: Programme | None = None
        self._revealing = False  # The voice's last words were a reveal.
        self._asked: Command | None = None
        self._expiry = threading.Timer(ASKS_FOR, self._forget)

    @property
    def asking(self) -> bool:
        return self._asked is not None

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if lines:
            self._revealing = event.name in ("reveal", "continued")

    def stepped(self, dialogue: Dialogue) -> None:
        assert isinstance(dialogue, Programme)
        self._programme = dialogue

    def admit(self, command: Command, speaking: bool) -> Command | None:
        """Return what a page's command is to do now, if anything."""
        programme, asked = self._programme, self._asked
        assert programme
        self._forget()
        wanted = _costly(command, programme)
        if wanted is None:
            return command
        if speaking and self._revealing:
            # The scene must not change before the card is shown, but Back still stops the voice.
            return Tap(Button.UNDO) if command is Control.BACK else None
        if wanted == asked or not programme.under_way:
            return wanted
        self._ask(wanted, "confirm_leaving" if isinstance(wanted, Visit) else "confirm_start_over")
        return None

    def _ask(self, command: Command, line: str) -> None:
        self._asked = command
        self._prompt(word(self._language, line))
        self._expiry = threading.Timer(ASKS_FOR, self._forget)
        self._expiry.daemon = True
        self._expiry.start()

    def _forget(self) -> None:
        self._expiry.cancel()
        self._asked = None
        self._prompt("")


def _costly(command: Command, programme: Programme) -> Command | None:
    """Return what a command is to do, if it would leave the trick or start it over."""
    if isinstance(command, Jump):
        return Visit(command.number)
    if not (isinstance(command, Control) and (click := CLICKS.get(command))):
        return None
    if number := programme.destination(click):
        return Visit(number)
    return command if programme.starts_over(click) else None
