"""Every live draft of the spectators' choice, with its weight."""

from typing import NamedTuple

from ...cards import Card
from ...entry.weighing import Scales, merged
from ...utterances import Utterance, Weights
from ..needs import Value
from .clues import ChoiceClue, Memory, clues
from .meanings import Choice, Fate, meanings

Choices = tuple[tuple[Choice, float], ...]


class ChoiceBelief(NamedTuple):
    drafts: Choices = ((Choice(), 1.0),)
    memory: Memory = Memory()

    @property
    def leader(self) -> Choice:
        return self.drafts[0][0]

    def whole(self) -> tuple[tuple[Card, int] | None, float]:
        """Return the likeliest card and number of the drafts that have both, with their share."""
        shares = merged((choice.whole, weight) for choice, weight in self.drafts)
        return next((each for each in shares if each[0]), (None, 0.0))

    @property
    def dealing(self) -> float:
        return sum(weight for choice, weight in self.drafts if choice.step is Fate.DEALT)

    def hear(self, utterance: Utterance, pause: float | None) -> "ChoiceBelief":
        """Take words that came after `pause` seconds of silence, if that is known."""
        forks, memories = [], []
        for reading in utterance.readings:
            found, memory = clues(self.memory, utterance, reading, pause)
            drafts = self.drafts
            for clue in found:
                drafts = _after(clue, drafts, utterance.weights)
            forks += [(choice, weight * reading.weight) for choice, weight in drafts]
            memories.append(memory)
        return ChoiceBelief(merged(forks), memories[0])

    def told(self, value: Value) -> "ChoiceBelief":
        """Take a card or a number that is beyond doubt."""
        return self._replace(drafts=merged((c.taking(value), w) for c, w in self.drafts))


def _after(clue: ChoiceClue, drafts: Choices, weights: Weights) -> Choices:
    scales = Scales(clue.evidence, weights)
    return merged(
        (meaning.draft, weight * scales.odds(meaning.names, meaning.facts, meaning.chance))
        for choice, weight in drafts
        for meaning in meanings(clue, choice)
    )
