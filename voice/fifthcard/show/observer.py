"""What a display, a screen or a history is told by a session."""

from collections.abc import Sequence

from fifthcard_engine.events import Dialogue, Event
from fifthcard_grammars.replies import Line


class Observer:
    """Watches a session. No method may keep it waiting."""

    catches_up = False  # After a restart it is told the show so far, which the others never hear.

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        """The event was decided, and these lines are about to be spoken."""

    def voiced(self, reveal: Event) -> None:
        """The card's name is sounding now. This may come from another thread."""

    def hinted(self, reveal: Event, parts: tuple[str, ...]) -> None:
        """The card's colour, suit or rank has been said. This may come from another thread."""

    def stepped(self, dialogue: Dialogue) -> None:
        """The dialogue has taken an input."""

    def metered(self, decibels: float, partial: str) -> None:
        """The microphone's level, and the words that are under way."""
