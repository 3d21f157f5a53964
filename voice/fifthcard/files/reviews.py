"""When an item should next be asked, by the FSRS scheduler. A day is a date, as its ordinal."""

from datetime import UTC, datetime
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

LONGEST_WAIT = 90  # Days. A performer cannot afford to find out in a show that something has gone.

# The coach itself brings a miss back within a sitting, so there are no learning steps.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=LONGEST_WAIT, enable_fuzzing=False
)


class Retention(NamedTuple):
    stability: float
    difficulty: float
    reviewed: int
    due: int


def reviewed(memory: Retention | None, known: bool, day: int) -> Retention:
    card = Card(card_id=0)
    if memory:
        stability, difficulty, last, _ = memory
        card = Card(0, State.Review, None, stability, difficulty, last_review=_midnight(last))
    card, _ = _SCHEDULER.review_card(card, Rating.Good if known else Rating.Again, _midnight(day))
    assert card.stability is not None and card.difficulty is not None
    return Retention(card.stability, card.difficulty, day, card.due.toordinal())


def _midnight(day: int) -> datetime:
    return datetime.fromordinal(day).replace(tzinfo=UTC)
