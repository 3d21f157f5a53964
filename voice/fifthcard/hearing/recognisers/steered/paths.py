"""The texts that a beam search is following."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

MOST_TEXTS = 40


class Path(NamedTuple):
    """Texts that end alike. They will go on alike too, so the network follows only the best."""

    texts: dict[str, float]  # Each with its share, the best first.
    score: float
    begun: str  # See `Steering`.
    tokens: tuple[int, ...]
    row: int = 0  # Of the texts that the network last ran on, the one that it grew from.

    @property
    def text(self) -> str:
        return next(iter(self.texts))

    @property
    def ending(self) -> tuple[object, ...]:
        # After "five of" and "nine of" a network expects the same, so the rank is left out.
        count = 1 if len(self.begun.split()) == 2 else 2
        return count, *self.text.rsplit(maxsplit=count)[-count:]

    def longer(self, piece: str) -> dict[str, float]:
        return {text + piece: share for text, share in self.texts.items()}


Beam = tuple[Path, ...]  # The likeliest first.
EMPTY = Path({"": 1.0}, 0.0, "", ())


def score(path: Path) -> float:
    return path.score


def alike(paths: Iterable[Path], ending: Callable[[Path], Hashable]) -> list[list[Path]]:
    """Group paths by their endings, with the likeliest first throughout."""
    groups: dict[Hashable, list[Path]] = {}
    for path in sorted(paths, key=score, reverse=True):
        groups.setdefault(ending(path), []).append(path)
    return list(groups.values())


def joined(paths: list[Path], gist: Callable[[str], Hashable]) -> Path:
    """Texts of one `gist` count for the likeliest of them, or talk would crowd out rival cards."""
    best, *others = paths
    if not others:
        return best
    odds: dict[str, float] = {}
    for path in paths:
        factor = math.exp(path.score - best.score)
        for text, share in path.texts.items():
            odds[text] = odds.get(text, 0.0) + share * factor
    leaders: dict[Hashable, str] = {}
    for text in sorted(odds, key=odds.__getitem__, reverse=True):
        if (leader := leaders.setdefault(gist(text), text)) != text:
            odds[leader] += odds.pop(text)
    kept = sorted(odds, key=odds.__getitem__, reverse=True)[:MOST_TEXTS]
    total = sum(odds[text] for text in kept)
    texts = {text: odds[text] / total for text in kept}
    return best._replace(texts=texts, score=best.score + math.log(total))


def scored(paths: Iterable[Path], tidy: Callable[[str], str]) -> list[tuple[str, float]]:
    return [
        (tidy(text), path.score + math.log(share))
        for path in paths
        for text, share in path.texts.items()
    ]
