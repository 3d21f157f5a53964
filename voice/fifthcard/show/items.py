"""What a source may hand to the session."""

from dataclasses import dataclass

from fifthcard_engine.events import Event
from fifthcard_engine.inputs import CodeChange, Deaf, End, Give, Hurry, Jump, Silence, Tap, Tick
from fifthcard_grammars.interpreter import Heard

from .faults import Fault
from .rules import Act

RawInput = Heard | Tap | Give | Jump | Silence | Deaf | Tick | End | Hurry | CodeChange


@dataclass(frozen=True, slots=True)
class Opening:
    """A logged show begins."""

    act: Act
    first: int = 1  # The trick that it began with.
    earlier: tuple[RawInput, ...] = ()  # What it had taken before a restart.
    recording: str = ""  # The path of its sound, if that was kept.


@dataclass(frozen=True, slots=True)
class Voiced:
    """The card of the show's nth reveal was named aloud."""

    nth: int
    only: tuple[str, ...] = ()  # If not the card, then these parts of it.


@dataclass(frozen=True)
class Ready(Event):
    kind = "ready"
    screen: str | None = None  # The audience's address.
    performer: str | None = None
    classroom: str | None = None
    projector: str | None = None  # The audience's view, where a clicker works.

    def facts(self) -> dict[str, object]:
        return {key: value for key, value in super().facts().items() if value}


@dataclass(frozen=True)
class Paused(Event):
    paused: bool

    @property
    def name(self) -> str:
        return "paused" if self.paused else "resumed"

    def facts(self) -> dict[str, object]:
        return {}


Item = RawInput | Opening | Fault | Ready | Paused
