"""The examples' likely drafts as one graph of arrays, and the loss of a set of weights on it.

After every clue, the loss is minus the log of the share that the belief gives to the true row. So
the fit is judged as the show is: on what it believes so far, including after its own mistakes.
"""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Sequence
from math import log
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from fifthcard_engine.entry.weighing import Scales
from fifthcard_engine.utterances import Weights

MOST_NAMES = 4
BEAM, FAINTEST = 6, 2e-3
MODESTY = 0.6  # Earlier weights are softened by this power, so that their mistakes are followed.

Floats = NDArray[np.float64]
Numbering = dict[str, int]


class Labelled(Protocol):
    """A trick's clues with their truth. The clues, drafts and meanings are of its own types."""

    @property
    def source(self) -> object: ...

    @property
    def start(self) -> Hashable: ...

    @property
    def clues(self) -> Sequence[Any]: ...

    @property
    def truth(self) -> Sequence[Hashable]: ...

    def meanings(self, clue: Any, draft: Any) -> Sequence[Any]: ...

    def accepts(self, number: int, draft: Any) -> bool:
        """Tell whether a draft is as good as the truth after that clue, counted from 0."""


class Lattice:
    def __init__(self, examples: Sequence[Labelled], common: set[str], guide: Weights) -> None:
        """Follow the true drafts, and any others that a `guide` finds likely."""
        self.features: Numbering = defaultdict(lambda: len(self.features))
        self.names: Numbering = defaultdict(lambda: len(self.names), {"": 0})
        self.common, self._guide = common, guide
        self._situations: dict[tuple[tuple[str, ...], tuple[str, ...]], int] = {}
        self._evidence, self._evidence_ends = array("i"), array("i", [0])
        self._edges = array("i")  # Depth, from, to, clue and situation.
        self._chances = array("d")
        self._nodes = array("i", (-1, 0))  # The clue that each follows, and whether it is true.
        for example in examples:
            self._follow(example)
        self._freeze()

    def _follow(self, example: Labelled) -> None:
        live, depth = {example.start: (0, 1.0)}, 0
        for index, (clue, truth) in enumerate(zip(example.clues, example.truth, strict=True)):
            forks = [(d, m) for d in live for m in example.meanings(clue, d)]
            if len(forks) == 1:
                live = {truth: live[forks[0][0]]}
                continue
            number, scales = len(self._evidence_ends) - 1, Scales(clue.evidence, self._guide)
            self._evidence.extend(
                self.features[e] for e in sorted(clue.evidence) if e in self.common
            )
            self._evidence_ends.append(len(self._evidence))
            nodes: dict[Hashable, int] = {}
            odds: dict[Hashable, float] = defaultdict(float)
            for old, meaning in forks:
                if (new := meaning.draft) not in nodes:
                    nodes[new] = len(self._nodes) // 2
                    self._nodes.extend((number, example.accepts(index, new)))
                key = meaning.names, meaning.facts
                situation = self._situations.setdefault(key, len(self._situations))
                self._edges.extend((depth, live[old][0], nodes[new], number, situation))
                self._chances.append(log(meaning.chance))
                if self._guide:
                    guessed = scales.odds(meaning.names, meaning.facts, meaning.chance)
                    odds[new] += live[old][1] * guessed**MODESTY
            total = sum(odds.values())
            likely = sorted(odds, key=odds.__getitem__, reverse=True)[:BEAM]
            kept = [truth, *(draft for draft in likely if odds[draft] > total * FAINTEST)]
            live = {draft: (nodes[draft], odds[draft] / (total or 1.0)) for draft in kept}
            depth += 1

    def _freeze(self) -> None:
        edges = np.array(self._edges).reshape(-1, 5)
        order = np.argsort(edges[:, 0], kind="stable")
        depths, self._from, self._to, clue, self._situation = edges[order].T.copy()
        self._chance = np.array(self._chances)[order]
        bounds = np.searchsorted(depths, np.arange(depths[-1] + 2))
        self._layers = list(map(slice, bounds, bounds[1:]))
        self._node_clue, true = np.array(self._nodes).reshape(-1, 2)[1:].T.copy()
        self._true = true.astype(float)

        named = np.zeros((len(self._situations), MOST_NAMES), int)
        facts, ends = array("i"), [0]
        for row, (names, each) in zip(named, self._situations, strict=True):
            row[: len(names)] = [self.names[name] for name in names]
            facts.extend(self.features[fact] for fact in each)
            ends.append(len(facts))
        self.shape = len(self.features), len(self.names)
        columns = np.array(facts) * self.shape[1] + np.repeat(named[:, 0], np.diff(ends))
        size = self.shape[0] * self.shape[1]
        self._facts = csr_matrix((np.ones(len(facts)), columns, ends), (len(named), size))
        ones, clues = np.ones(len(self._evidence), np.float32), len(self._evidence_ends) - 1
        self._clues = csr_matrix(
            (ones, self._evidence, self._evidence_ends), (clues, self.shape[0])
        )
        self._cells = (clue[:, None] * self.shape[1] + named[self._situation]).T.copy()
        self._situations.clear()

    def counts(self) -> Floats:
        """Return how many clues or situations have each feature."""
        facts = np.asarray(self._facts.sum(0)).reshape(self.shape)
        return np.asarray(np.asarray(self._clues.sum(0)).T + facts, float)

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Return the loss and its gradient, for a table of features by names."""
        by_clue = self._clues @ weights.astype(np.float32)
        by_clue[:, 0] = 0
        scores = (self._facts @ weights.ravel())[self._situation] + self._chance
        odds = np.exp(scores + by_clue.ravel()[self._cells].sum(0))

        forward = np.zeros(len(self._true) + 1)
        forward[0] = 1.0
        for layer in self._layers:
            np.add.at(forward, self._to[layer], forward[self._from[layer]] * odds[layer])
        totals = np.bincount(self._node_clue, forward[1:])
        true = np.bincount(self._node_clue, forward[1:] * self._true)

        backward = np.r_[0.0, 1 / totals[self._node_clue] - self._true / true[self._node_clue]]
        for layer in reversed(self._layers):
            np.add.at(backward, self._from[layer], backward[self._to[layer]] * odds[layer])
        slopes = forward[self._from] * odds * backward[self._to]
        cells = sum(np.bincount(each, slopes, by_clue.size) for each in self._cells)
        by_name = np.asarray(cells, np.float32).reshape(by_clue.shape)
        by_name[:, 0] = 0
        by_fact = self._facts.T @ np.bincount(self._situation, slopes, self._facts.shape[0])
        gradient = self._clues.T @ by_name + by_fact.reshape(self.shape)
        return float(np.log(totals / true).sum()), gradient
