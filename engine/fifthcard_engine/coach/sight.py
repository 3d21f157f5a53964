"""Second sight, as the coach knows it. It passes a code's words on, and never reads them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import Card

Syllabus = Mapping[str, tuple[str, ...]]  # The topics of each part of a code, by the part's name.


class TaughtPhrase(NamedTuple):
    topic: str
    text: str
    cards: frozenset[Card]


class CodePart(NamedTuple):
    """One part of the code."""

    name: str
    phrases: tuple[TaughtPhrase, ...]
    mnemonic: str = ""

    def phrase(self, card: Card) -> TaughtPhrase:
        return next(each for each in self.phrases if card in each.cards)


@dataclass(frozen=True)
class VerbalCode:
    blanks: tuple[CodePart, ...]
    questions: Mapping[Card, str]

    @property
    def syllabus(self) -> Syllabus:
        return {blank.name: tuple(each.topic for each in blank.phrases) for blank in self.blanks}


@dataclass(frozen=True)
class CodedQuestion:
    """How a card is asked for: the whole question, or the phrase for one `part` of it."""

    code: VerbalCode
    card: Card
    part: int | None = None
    mistaken: frozenset[Card] = frozenset()  # What the learner's words allowed instead.

    @property
    def blanks(self) -> tuple[CodePart, ...]:
        return self.code.blanks if self.part is None else (self.code.blanks[self.part],)

    @property
    def phrases(self) -> list[TaughtPhrase]:
        return [blank.phrase(self.card) for blank in self.blanks]
