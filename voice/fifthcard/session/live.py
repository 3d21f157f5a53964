"""The live source: the microphone, the keyboard and the screen, merged on one clock."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import filterfalse
from typing import TYPE_CHECKING, Protocol

from fifthcard_engine.codes import Code
from fifthcard_engine.inputs import Button, CodeChange, Deaf, End, Give, Jump, Silence, Tap
from fifthcard_engine.utterances import Origin, Vocabulary, Word
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.parser import parse

from ..show.faults import Fault
from ..show.inbox import PAUSING, Command, Control, Inbox, Message, Sent, paused_after
from ..show.items import Item, Paused
from .countdown import CountdownClock
from .loop import Session
from .read_backs import ReadBacks

if TYPE_CHECKING:
    from ..screen.server import Screen
    from ..speech.voice import Voice

TICK = 0.03


class Listening(Protocol):
    """What keeps the time, and hears whatever is said in it."""

    @property
    def t(self) -> float: ...

    @property
    def deaf(self) -> bool: ...

    def poll(self, timeout: float, paused: bool) -> Iterator[Item]: ...


class WallClock:
    """Stands in for the microphone when there is none."""

    def __init__(self, voice: "Voice | None") -> None:
        self._voice, self._start = voice, time.monotonic()
        self.t, self.deaf = 0.0, False

    def poll(self, timeout: float, paused: bool) -> Iterator[Item]:
        time.sleep(timeout)
        now, was_deaf = time.monotonic(), self.deaf
        self.t = round(now - self._start, 3)
        self.deaf = paused or bool(self._voice and self._voice.silent_since > now)
        if not self.deaf:
            yield Deaf(self.t) if was_deaf else Silence(self.t)


SHOWS = (Vocabulary.SHOW, Vocabulary.JOKER_SHOW)


def live(
    session: Session,
    listening: Listening,
    inbox: Inbox,
    voice: "Voice | None",
    screen: "Screen | None",
    needs_keys: bool,
) -> Generator[Item, None, None]:
    """Yield items until told to quit or, if it `needs_keys`, until the keyboard is closed."""
    paused, countdown = False, CountdownClock(screen.in_touch_until if screen else lambda _: 0.0)
    session.observers += [countdown, ReadBacks(voice)] if voice else [countdown]
    while True:
        heard = listening.poll(TICK if inbox.empty() else 0, paused)
        yield from filterfalse(countdown.holds_back, heard)
        if inbox.empty():
            yield from countdown.ring(listening.t)
            continue
        with _opened(inbox.get(), voice, screen) as (command, countdown.tapping):
            message, t = _as_control(command, session), listening.t
            if listening.deaf:
                yield Deaf(t)
            match message:
                case Control() if message in PAUSING:
                    paused = paused_after(message, paused)
                    yield Paused(paused, t=t)
                case Control.QUIT | Control.NO_MORE_KEYS if needs_keys or message is Control.QUIT:
                    if message is Control.QUIT and voice:
                        voice.hush()
                        session.speaker = None
                    yield End(t)
                    return
                case Tap(Button.UNDO | Button.START_OVER) | Control.BACK if voice:
                    voice.hush()  # It may be leading up to a card that is now withdrawn.
                case str() if voice and session.dialogue.vocabulary not in SHOWS:
                    voice.hush()  # Whoever types has read the prompt.
            yield from as_items(message, t)


@contextmanager
def _opened(
    message: Message, voice: "Voice | None", screen: "Screen | None"
) -> Iterator[tuple[Message | None, str | None]]:
    """Give what a message is to do, and the page that it came from. Then acknowledge it."""
    if not isinstance(message, Sent):
        yield message, None
        return
    command: Command | None = message.command
    if screen and message.page is not None:
        speaking = bool(voice and voice.silent_since > time.monotonic())
        command = screen.safeguards.admit(message.command, speaking)
    try:
        yield command, message.page
    finally:  # It may have ended the show.
        message.taken()


def as_items(message: Message | None, t: float | None) -> Iterator[Item]:
    match message:
        case str(text):
            yield Heard.typed(text, t)
        case Code():
            yield CodeChange(message, t)
        case Control.GO | Control.BACK:
            yield Tap(Button.GO if message is Control.GO else Button.BACK, t=t)
        case Tap() | Give() | Jump() | Fault():
            yield replace(message, t=t)


def _as_control(message: Message | None, session: Session) -> Message | None:
    if not isinstance(message, str):
        return message
    lexicon = session.interpreter.lexicon(session.dialogue.vocabulary)
    said = parse(message, lexicon, Origin.KEYS)
    controls = {(Word.PAUSE,): Control.PAUSE, (Word.RESUME,): Control.RESUME}
    return next((control for tokens, control in controls.items() if said == tokens), message)
