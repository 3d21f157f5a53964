"""The fitted model: a meaning's odds are the exponential of the sum of its weights."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import exp

from ..utterances import Key, Weights
from .clues import Clue
from .draft import Draft, Scene
from .meanings import meanings

MOST_DRAFTS = 60
NEGLIGIBLE = 1e-5

Drafts = tuple[tuple[Draft, float], ...]


class Scales:
    """Weighs the meanings of one clue."""

    def __init__(self, evidence: Iterable[str], weights: Weights) -> None:
        self._weights = weights
        self._evidence: dict[str, float] = defaultdict(float)
        for piece in sorted(evidence):  # In one order, so that a log replays to the last digit.
            for name, weight in weights.get(piece, {}).items():
                self._evidence[name] += weight

    def odds(self, names: Sequence[str], facts: Iterable[str], chance: float) -> float:
        """The evidence counts for each of a meaning's names, and its facts for the first."""
        score = 0.0
        for name in names:
            score += self._evidence[name]
        for fact in facts:
            if known := self._weights.get(fact):
                score += known.get(names[0], 0.0)
        return chance * exp(score)


def after(clue: Clue, drafts: Drafts, scene: Scene, weights: Weights) -> Drafts:
    """Fork every draft. Odds are compared across drafts, so one that explains a clue ill fades."""
    scales = Scales(clue.evidence, weights)
    return merged(
        (meaning.draft, weight * scales.odds(meaning.names, meaning.facts, meaning.chance))
        for draft, weight in drafts
        for meaning in meanings(clue, draft, scene)
    )


def merged(forks: Iterable[tuple[Key, float]]) -> tuple[tuple[Key, float], ...]:
    """Return the drafts that are worth keeping, heaviest first, with weights that add up to 1."""
    sums: dict[Key, float] = defaultdict(float)
    for draft, weight in forks:
        sums[draft] += weight
    kept = sorted(sums.items(), key=lambda fork: -fork[1])[:MOST_DRAFTS]
    total = sum(weight for _, weight in kept)
    return tuple((draft, weight / total) for draft, weight in kept if weight > total * NEGLIGIBLE)
