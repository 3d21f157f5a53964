"""What past answers say about a learner."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median
from typing import NamedTuple

from ..codes import Slip
from ..skills import Skill
from ..utterances import Drill

RECENT = 200  # Older answers no longer steer the deal.
FORM = 20  # The latest answers that say where a learner stands.
ENOUGH = 3  # Answers on a topic before it can be called a weak spot.
OF_SIGHT = (Skill.PHRASE, Skill.SIGHT)


class StudyItem(NamedTuple):
    """One thing to remember, such as reading "plus four", or where the king of clubs lies."""

    skill: Skill
    topic: str


@dataclass(frozen=True, slots=True)
class Attempt:
    drill: Drill
    skill: Skill
    topics: tuple[str, ...]
    right: bool
    seconds: float | None = None
    slip: Slip | None = None
    helped: bool = False  # It came after a hint.
    lesson: str = ""  # The one that it counted towards.

    @property
    def known(self) -> bool:
        return self.right and not self.helped

    @property
    def items(self) -> list[StudyItem]:
        return [StudyItem(self.skill, topic) for topic in self.topics]


@dataclass(frozen=True, slots=True)
class Record:
    """What earlier sittings have left, for one code, one stack and one verbal code."""

    attempts: Sequence[Attempt] = ()
    days_to_review: Mapping[StudyItem, int] = field(default_factory=dict)  # Negative if overdue.
    passed: frozenset[str] = frozenset()  # Lessons, by name.

    def due(self, items: Iterable[StudyItem]) -> list[StudyItem]:
        return [item for item in items if self.days_to_review.get(item, 1) <= 0]


@dataclass(frozen=True, slots=True)
class Tally:
    answered: int
    right: int  # Without help.
    helped: int  # Right, but only after a hint.
    median_seconds: float | None
    streak: int
    best_streak: int

    @property
    def accuracy(self) -> float | None:
        return self.right / self.answered if self.answered else None


def tally(attempts: Sequence[Attempt]) -> Tally:
    times = [each.seconds for each in attempts if each.seconds is not None and not each.helped]
    runs = [sum(run) for _, run in groupby(each.known for each in attempts)] or [0]
    helped = sum(each.right and each.helped for each in attempts)
    seconds = median(times) if times else None
    return Tally(len(attempts), sum(runs), helped, seconds, runs[-1], max(runs))


def by_topic(attempts: Sequence[Attempt]) -> dict[str, Tally]:
    topics: dict[str, list[Attempt]] = {}
    for each in attempts:
        for topic in each.topics:
            topics.setdefault(topic, []).append(each)
    return {topic: tally(topics[topic]) for topic in sorted(topics)}


def needs(attempts: Sequence[Attempt]) -> dict[str, float]:
    """Rate each topic from 0 up, by how much more it is missed, or how much slower, than usual."""
    recent = attempts[-RECENT:]
    usual = tally(recent)
    rated = {}
    for topic, own in by_topic(recent).items():
        trust = own.answered / (own.answered + 2)
        missed = (usual.accuracy or 0.0) - (own.accuracy or 0.0)
        slow = (
            own.median_seconds / usual.median_seconds - 1
            if (own.median_seconds and usual.median_seconds)
            else 0.0
        )
        rated[topic] = trust * (max(0.0, missed) + min(max(0.0, slow), 1.0) / 2)
    return rated


def weak_spots(attempts: Sequence[Attempt]) -> list[tuple[str, Tally]]:
    """Return the topics that are missed or slow in recent answers, worst first."""
    rated = needs(attempts)
    spots = [
        (topic, own)
        for topic, own in by_topic(attempts[-RECENT:]).items()
        if own.answered >= ENOUGH and (own.right < own.answered or rated[topic] > 0.1)
    ]
    return sorted(spots, key=lambda spot: (spot[1].accuracy, -rated[spot[0]]))
