"""The fitted model: a meaning's odds are the exponential of the sum of its weights."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp

from ..inputs import Weights
from .clues import Clue
from .draft import Draft, Scene
from .meanings import Meaning, meanings

MOST_DRAFTS = 60
NEGLIGIBLE = 1e-5

Drafts = tuple[tuple[Draft, float], ...]


class Scales:
    """Weighs the meanings of one clue."""

    def __init__(self, clue: Clue, weights: Weights) -> None:
        self._weights = weights
        self._evidence: dict[str, float] = defaultdict(float)
        for piece in sorted(
            clue.evidence
        ):  # In one order, so that a log replays to the last digit.
            for name, weight in weights.get(piece, {}).items():
                self._evidence[name] += weight

    def odds(self, meaning: Meaning) -> float:
        score = 0.0
        for name in meaning.names:
            score += self._evidence[name]
        for fact in meaning.facts:
            if known := self._weights.get(fact):
                score += known.get(meaning.names[0], 0.0)
        return meaning.chance * exp(score)


def after(clue: Clue, drafts: Drafts, scene: Scene, weights: Weights) -> Drafts:
    """Fork every draft. Odds are compared across drafts, so one that explains a clue ill fades."""
    scales = Scales(clue, weights)
    return merged(
        (meaning.draft, weight * scales.odds(meaning))
        for draft, weight in drafts
        for meaning in meanings(clue, draft, scene)
    )


def merged(forks: Iterable[tuple[Draft, float]]) -> Drafts:
    """Return the drafts that are worth keeping, heaviest first, with weights that add up to 1."""
    sums: dict[Draft, float] = defaultdict(float)
    for draft, weight in forks:
        sums[draft] += weight
    kept = sorted(sums.items(), key=lambda fork: -fork[1])[:MOST_DRAFTS]
    total = sum(weight for _, weight in kept)
    return tuple((draft, weight / total) for draft, weight in kept if weight > total * NEGLIGIBLE)
