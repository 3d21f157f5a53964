"""Every live reading of the round with its weight. It decides on the answer, not on the words."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ..cards import DECK, Card, Part, Slot, fits
from ..cheney import ROW, ImpossibleRow, hidden_card
from ..convention import Convention
from ..events import Doubt
from ..inputs import Origin, Utterance
from .draft import Draft, Forks, after_pause, after_token

SURE = 0.85  # The share of the weight that one hidden card needs.
# How much a reading counts against the answer when it is not a possible row of four. People
# mostly read four cards and arrange them well, so these are the likelier mishearings.
STILL_READING = 0.05
MISARRANGED = 0.1
MAY_GO_ON = 0.3  # In place of STILL_READING, while a silence may be only a pause between cards.

MOST_DRAFTS = 100
NEGLIGIBLE = 1e-4
MOST_PARTS = 2  # With more half-heard cards than this the answer is not worth working out.

Row = tuple[Slot, ...]


class NoAnswer(Enum):
    READING = auto()
    DEPENDS = auto()
    IMPOSSIBLE = auto()
    TOO_MANY = auto()


class Answer(NamedTuple):
    shown: Row
    card: Card

    @property
    def draft(self) -> Draft:
        return Draft(self.shown, last=ROW - 1)


class Question(NamedTuple):
    position: int | None
    reason: Doubt


@dataclass(frozen=True, slots=True)
class Belief:
    """Drafts and weights that add up to 1, heaviest first."""

    drafts: tuple[tuple[Draft, float], ...] = ((Draft(), 1.0),)

    @classmethod
    def of(cls, forks: Iterable[tuple[Draft, float]]) -> "Belief":
        merged = _merged(forks)
        kept = sorted(merged, key=lambda fork: -fork[1])[:MOST_DRAFTS]
        total = sum(weight for _, weight in kept)
        return cls(tuple((d, w / total) for d, w in kept if w > total * NEGLIGIBLE))

    @classmethod
    def sure_of(cls, draft: Draft) -> "Belief":
        return cls(((draft, 1.0),))

    @property
    def leader(self) -> Draft:
        return self.drafts[0][0]

    def share(self, test: Callable[[Draft], bool]) -> float:
        return sum(weight for draft, weight in self.drafts if test(draft))

    def map(self, change: Callable[[Draft], Draft]) -> "Belief":
        return Belief.of((change(draft), weight) for draft, weight in self.drafts)

    def or_nothing(self, chance: float) -> "Belief":
        """Allow that the row has not begun. That reading must be ruled out before any reveal."""
        begun = [(d, w * (1 - chance)) for d, w in self.drafts if d.begun]
        return Belief.of([(Draft(wary=True), 1 - sum(w for _, w in begun)), *begun])

    def hear(self, utterance: Utterance) -> "Belief":
        by_ear = utterance.origin is Origin.VOICE
        least = self.drafts[0][1] * utterance.readings[0].weight * NEGLIGIBLE
        heard: Forks = []
        for tokens, likelihood in utterance.readings:
            forks = [(d, w * likelihood) for d, w in self.drafts if w * likelihood >= least]
            for token in tokens:
                forks = _merged(
                    (new, weight * share)
                    for draft, weight in forks
                    for new, share in after_token(draft, token, by_ear)
                )
                if len(forks) > MOST_DRAFTS:
                    forks = sorted(forks, key=lambda fork: -fork[1])[:MOST_DRAFTS]
            heard += forks
        return Belief.of((after_pause(draft), weight) for draft, weight in heard)

    def places(self) -> list[tuple[Slot, float]]:
        """Return the likeliest card at each place that is probably filled, with its share."""
        places = []
        for index in range(ROW):
            shares: dict[Slot, float] = defaultdict(float)
            for draft, weight in self.drafts:
                if index < len(draft.row):
                    shares[draft.row[index]] += weight
            if sum(shares.values()) <= 0.5:
                break
            places.append(max(shares.items(), key=lambda item: item[1]))
        return places

    def verdict(self, convention: Convention, may_go_on: bool = False) -> Answer | Question | None:
        """Return the answer, the question that would settle it, or None to keep listening."""
        outcomes = [(d, w, _outcome(d, convention)) for d, w in self.drafts]
        totals: dict[Card | NoAnswer, float] = defaultdict(float)
        for _, weight, outcome in outcomes:
            totals[outcome] += weight
        reading = totals.pop(NoAnswer.READING, 0.0)
        impossible = totals.pop(NoAnswer.IMPOSSIBLE, 0.0)
        too_many = totals.pop(NoAnswer.TOO_MANY, 0.0)
        possible, misarranged = sum(totals.values()), (impossible + too_many) * MISARRANGED

        if possible > misarranged:
            best = max(totals, key=totals.__getitem__)
            shown = next(draft.row for draft, _, outcome in outcomes if outcome == best)
            wary = sum(w for d, w, outcome in outcomes if d.wary and outcome is NoAnswer.READING)
            rivals = possible + misarranged + wary + (reading - wary) * STILL_READING
            if isinstance(best, Card) and totals[best] >= SURE * rivals:
                too_soon = may_go_on and totals[best] < SURE * (possible + reading * MAY_GO_ON)
                return None if too_soon else Answer(shown, best)
        if reading >= 0.5:
            return None
        if possible <= misarranged:
            return Question(None, Doubt.TOO_MANY if too_many > impossible else Doubt.IMPOSSIBLE)
        rows = [(d.row, w) for d, w, outcome in outcomes if outcome in totals and outcome != best]
        return Question(_deciding_place(shown, rows, convention), Doubt.FAINT)


def _merged(forks: Iterable[tuple[Draft, float]]) -> Forks:
    merged: dict[Draft, float] = defaultdict(float)
    for draft, weight in forks:
        merged[draft] += weight
    return list(merged.items())


def _outcome(draft: Draft, convention: Convention) -> Card | NoAnswer:
    if draft.open or draft.afresh or len(draft.row) < ROW:
        return NoAnswer.READING
    return NoAnswer.TOO_MANY if len(draft.row) > ROW else _answer(draft.row, convention)


@lru_cache(maxsize=4096)
def _answer(row: Row, convention: Convention) -> Card | NoAnswer:
    if sum(isinstance(slot, Part) for slot in row) > MOST_PARTS:
        return NoAnswer.DEPENDS
    answer: Card | NoAnswer = NoAnswer.IMPOSSIBLE
    for _, hidden in _completions(row, convention):
        if answer not in (hidden, NoAnswer.IMPOSSIBLE):
            return NoAnswer.DEPENDS
        answer = hidden
    return answer


def _completions(row: Row, convention: Convention) -> Iterator[tuple[Row, Card]]:
    """Yield each possible row that fits what was heard, with its hidden card."""
    choices = [[s] if isinstance(s, Card) else [c for c in DECK if fits(s, c)] for s in row]
    for cards in product(*choices):
        try:
            yield cards, hidden_card(cards, convention)
        except ImpossibleRow:
            continue


def _deciding_place(
    best: Row, rivals: list[tuple[Row, float]], convention: Convention
) -> int | None:
    """Return the place that most of the doubt hangs on, or None if no single one stands out."""
    answer = _answer(best, convention)
    if answer is NoAnswer.DEPENDS:
        return _deciding_part(best, convention) + 1
    blame = [0.0] * ROW
    for row, weight in rivals:
        for index in (index for index in range(ROW) if row[index] != best[index]):
            decides = _answer((*best[:index], row[index], *best[index + 1 :]), convention) != answer
            blame[index] += weight if decides else weight / ROW
    return blame.index(max(blame)) + 1 if max(blame) > (1 - SURE) / ROW else None


def _deciding_part(row: Row, convention: Convention) -> int:
    parts = [index for index, slot in enumerate(row) if isinstance(slot, Part)]
    if len(parts) == MOST_PARTS:
        first, second = parts
        answers: dict[Slot, Card] = {}
        for cards, hidden in _completions(row, convention):
            if answers.setdefault(cards[second], hidden) != hidden:
                return first
        return second
    return parts[0]
