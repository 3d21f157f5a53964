"""How long it has been quiet. This runs on the time in the inputs, so not in an untimed file."""

from collections.abc import Iterable
from dataclasses import dataclass

LONGEST_BREATH = 20.0  # Words that end later than this had a silence before them, reported or not.
LONGEST_LINE = 8.0  # Seconds of the show's own speech that do not count as the performer's pause.


@dataclass
class Clock:
    t: float = 0.0
    pause: float = 0.0  # Since the last words that were heard.
    since: float | None = None  # When the present wait began.
    rung: float = 0.0  # How much of that wait has been acted on.

    def restart(self, t: float | None) -> None:
        self.since, self.rung = t, 0.0

    def silent(self, t: float) -> None:
        self.pause += self._advance(t)

    def deaf(self, t: float, longest: float) -> None:
        """Time spent deaf does not count against the performer, until the cards would be stale."""
        seconds = self._advance(t)
        self.pause += max(0.0, seconds - LONGEST_LINE)
        if self.since is not None:
            self.since += min(seconds, longest)

    def heard(self, t: float | None) -> float | None:
        """Return the silence before some words."""
        pause, self.pause = self.pause, 0.0
        pause += max(0.0, self._advance(t or 0.0) - LONGEST_BREATH)
        return None if t is None else pause

    def next_due(self, delays: Iterable[float]) -> tuple[float, float] | None:
        """Take the shortest of these waits that has run out, with the time at which it did."""
        delay = min((each for each in delays if each > self.rung), default=None)
        if delay is None or self.since is None or (due := round(self.since + delay, 3)) > self.t:
            return None
        self.rung = delay
        return delay, due

    def _advance(self, t: float) -> float:
        seconds, self.t = max(0.0, t - self.t), max(t, self.t)
        return seconds
