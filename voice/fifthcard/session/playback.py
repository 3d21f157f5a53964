"""Playing a file to a session, in real time if a screen is watching, which may pause it."""

import queue
import time
from collections.abc import Iterable, Iterator

from fifthcard_engine.inputs import Silence
from fifthcard_grammars.interpreter import Heard

from ..show.inbox import PAUSING, Sent, paused_after
from ..show.items import Item, Opening, Paused
from .live import as_items
from .loop import Session
from .stage import Stage

UNTIMED_PACE = 1.2
TICK = 0.1


class Playback:
    def __init__(self, stage: Stage, session: Session) -> None:
        self.session, self._inbox, self._watched = session, stage.inbox, bool(stage.screen)
        self._t: float | None = None
        self._due, self._paused = time.monotonic(), False

    def paced(self, items: Iterable[Item]) -> Iterator[Item]:
        """Hold each item back until its time, with silences between so that timers ring on time."""
        clock = 0.0
        for item in items:
            t = getattr(item, "t", None)
            if isinstance(item, Opening) and item.earlier:
                clock = item.earlier[-1].t or clock
            if self._watched and t is None and isinstance(item, Heard):
                self._wait(UNTIMED_PACE)
            while self._watched and t is not None and clock < t:
                self._wait(step := min(TICK, t - clock))
                self._t = clock = clock + step
                if isinstance(item, Silence) and clock < t:
                    yield Silence(clock)
            self._t, clock = t, clock if t is None else t
            yield item
            self._wait(0.0)

    def _wait(self, seconds: float) -> None:
        """Let the time pass, and obey the screen meanwhile."""
        self._due += seconds
        while self._paused or time.monotonic() < self._due or not self._inbox.empty():
            before, was_paused = time.monotonic(), self._paused
            self._obey(TICK if was_paused else max(0.0, self._due - before))
            if was_paused:
                self._due += time.monotonic() - before

    def _obey(self, timeout: float) -> None:
        try:
            message = self._inbox.get(timeout=timeout)
        except queue.Empty:
            return
        command = message.command if isinstance(message, Sent) else message
        if command in PAUSING:
            self._paused = paused_after(command, self._paused)
            self.session.tell(Paused(self._paused, t=self._t))
        self.session.run(as_items(command, self._t))
