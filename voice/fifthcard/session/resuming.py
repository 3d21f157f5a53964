"""Carrying on after a restart: the journal is replayed in silence, and the clock runs on."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from fifthcard_engine.inputs import Button, Tap
from fifthcard_grammars.language import Language

from ..files.journal import Journal, Past, unkept
from ..show.faults import Fault, Trouble
from ..show.inbox import Control
from ..show.items import Item, Opening
from .live import Listening
from .performance import Performance
from .stage import Stage


def open_journal(stage: Stage, session: Performance, start: int | None) -> Journal | None:
    """Keep a journal from now on, having caught up with any that a stopped show has left."""
    try:
        journal = Journal(session.act, start, stage.screen.port if stage.screen else None)
    except OSError as error:
        stage.inbox.put(unkept(error))
        return None
    stage.enter_context(closing(journal))
    if past := journal.past:
        session.programme.first = past.first
        session.catch_up(past.steps)
        journal.count_from(session.reveals, session.last_reveal)
        if past.paused:
            stage.inbox.put(Control.PAUSE)
    if stage.screen:
        stage.screen.keep_in(journal)
    session.logs.insert(0, journal)
    session.observers.insert(0, journal)
    return journal


class Resumed:
    """Listens on from the time at which the show stopped, so that no card has faded meanwhile."""

    def __init__(self, listening: Listening, past: Past, language: Language) -> None:
        self._listening, self._since = listening, past.t
        notice = Fault(Trouble.SCREEN, language.tables["pages"]["resumed"], t=past.t)
        # Starting a program must never reveal a card.
        self._first: list[Item] = [Tap(Button.HALT, t=past.t), notice]

    @property
    def t(self) -> float:
        return self._later(self._listening.t)

    @property
    def deaf(self) -> bool:
        return self._listening.deaf

    def poll(self, timeout: float, paused: bool) -> Iterator[Item]:
        while self._first:
            yield self._first.pop(0)
        for item in self._listening.poll(timeout, paused):
            if isinstance(item, Opening) or item.t is None:
                yield item
            else:
                yield replace(item, t=self._later(item.t))

    def _later(self, t: float) -> float:
        return round(self._since + t, 3)
