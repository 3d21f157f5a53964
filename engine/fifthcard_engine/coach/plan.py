"""What to practise next. The record spaces items over days, and this spaces them in a sitting."""

import random
from collections.abc import Iterable, Sequence

from .progress import Record, StudyItem

GAP = 6  # Other questions before a missed item returns. Any sooner, it is only an echo.
UNSEEN = 0.5  # An item that was never asked comes after those due today, and before tomorrow's.


class Plan:
    def __init__(self, record: Record, seed: int) -> None:
        self._record, self._chance = record, random.Random(seed)
        self._turn = 0
        self._last_asked: dict[StudyItem, int] = {}
        self._missed: set[StudyItem] = set()

    def asked(self, items: Iterable[StudyItem]) -> None:
        self._turn += 1
        self._last_asked |= dict.fromkeys(items, self._turn)

    def missed(self, items: Iterable[StudyItem]) -> None:
        self._missed.update(items)

    def knew(self, items: Iterable[StudyItem]) -> None:
        self._missed.difference_update(items)

    def returning(self, items: Sequence[StudyItem]) -> StudyItem | None:
        """Return a missed item whose turn has come."""
        waits = {i: self._turn - self._last_asked.get(i, 0) for i in items if i in self._missed}
        return max((i for i in waits if waits[i] >= GAP), key=waits.__getitem__, default=None)

    def due(self, items: Sequence[StudyItem]) -> StudyItem | None:
        return self.soonest(self._record.due(items))

    def soonest(self, items: Sequence[StudyItem]) -> StudyItem | None:
        """Return the item whose review is nearest, of those not yet asked in this sitting."""
        waiting = self._shuffled([item for item in items if item not in self._last_asked])
        days = self._record.days_to_review
        return min(waiting, key=lambda item: days.get(item, UNSEEN), default=None)

    def rested(self, items: Sequence[StudyItem]) -> StudyItem | None:
        """Return one of the two items that have gone longest unasked, so that all come round."""
        longest = sorted(self._shuffled(items), key=lambda item: self._last_asked.get(item, 0))
        return self._chance.choice(longest[:2]) if items else None

    def _shuffled(self, items: Sequence[StudyItem]) -> list[StudyItem]:
        return self._chance.sample(items, len(items))
