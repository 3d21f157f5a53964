"""Ending the pad's countdown on time, or not at all if the page that began it is out of touch."""

import math
import time
from collections.abc import Callable, Iterator, Sequence

from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Button, Silence, Tap, Tick
from fifthcard_engine.tricks.five_card.events import Countdown
from fifthcard_grammars.replies import Line

from ..show.items import Item
from ..show.observer import Observer

OUT_OF_TOUCH = 1.5  # Seconds with no word from the page. A tap that is so late is lost, too.


class CountdownClock(Observer):
    def __init__(self, in_touch_until: Callable[[str], float]) -> None:
        """`in_touch_until` gives the time up to which all of a page's taps have been taken."""
        self._in_touch_until = in_touch_until
        self.tapping: str | None = None  # The page whose tap is being taken.
        self._page: str | None = None
        self._due = math.inf  # On the show's clock.
        self._began = self._ends = math.inf  # On this computer's.

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if isinstance(event, Countdown) and event.t is not None:
            self._page, self._due = self.tapping, round(event.t + event.seconds, 3)
            self._began = time.monotonic()
            self._ends = self._began + event.seconds

    def holds_back(self, item: Item) -> bool:
        """Tell whether this would end the countdown while an Undo may yet be on its way."""
        return self._page is not None and isinstance(item, Silence) and item.t >= self._due

    def ring(self, t: float) -> Iterator[Item]:
        due = self._due
        if due == math.inf:
            return
        in_touch = math.inf if self._page is None else self._in_touch_until(self._page)
        if in_touch < self._ends:
            if time.monotonic() - max(in_touch, self._began) > OUT_OF_TOUCH:
                self._due = math.inf
                yield Tap(Button.WAIT, t=t)
        elif t >= due:
            self._due = math.inf
            yield Tick(due)
