"""Whether fusion's doubt is honest: how often a card was really named, by how sure it was."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fifthcard.show.items import Item
from fifthcard_engine import Card
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language

EDGES = (0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 1.001)
Claim = tuple[float, bool]  # How sure it was that a card was named, and whether it was.


class Band(NamedTuple):
    least: float
    claims: int
    expected: float  # To be wrong.
    wrong: int


def claims(items: Iterable[Item], text: str) -> Iterator[Claim]:
    """Yield one for each card in each utterance, weighed as the dialogue will get it."""
    interpreter = Interpreter(language())

    def weights(heard: Heard) -> dict[Card, float]:
        found: dict[Card, float] = defaultdict(float)
        for reading in interpreter.understand(heard, Vocabulary.SHOW).readings:
            for card in {token for token in reading.tokens if isinstance(token, Card)}:
                found[card] += reading.weight
        return found

    named = weights(Heard(((text, 1.0),)))
    for item in items:
        if isinstance(item, Heard):
            yield from ((weight, card in named) for card, weight in weights(item).items())


def bands(made: Sequence[Claim]) -> Iterator[Band]:
    for least, most in pairwise(EDGES):
        within = [(sure, right) for sure, right in made if least <= sure < most]
        expected = sum(max(0, 1 - sure) for sure, _ in within)
        yield Band(least, len(within), expected, sum(not right for _, right in within))
