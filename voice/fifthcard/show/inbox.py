"""What the keyboard, the screen and the voice may send to a live session from their threads."""

import queue
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from fifthcard_engine.codes import Code
from fifthcard_engine.inputs import Give, Jump, Tap

from .faults import Fault


class Control(Enum):
    GO = auto()
    BACK = auto()
    TOGGLE_PAUSE = auto()
    PAUSE = auto()
    RESUME = auto()
    NO_MORE_KEYS = auto()
    QUIT = auto()


PAUSING = (Control.TOGGLE_PAUSE, Control.PAUSE, Control.RESUME)
Command = str | Tap | Give | Jump | Control | Code  # A string is a typed line.


@dataclass(frozen=True)
class Sent:
    """A command that came through the screen."""

    command: Command
    page: str | None  # None if a program sent it.
    taken: Callable[[], None]  # To be called once it has had its effect.


Message = Command | Sent | Fault
Inbox = queue.SimpleQueue[Message]


def paused_after(control: Message, paused: bool) -> bool:
    return not paused if control is Control.TOGGLE_PAUSE else control is Control.PAUSE
