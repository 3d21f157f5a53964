"""From a belief to an answer or a question. Drafts count together if they hide the same card."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...cards import UNKNOWN, Card, Part, Row, Slot, options
from ...codes import ROW, Code, ImpossibleRow, Secret, deck_of
from ...entry import Belief, Draft
from .events import Doubt

# The shares of the belief that an answer needs: to be given at once, and to be read back.
SURE, LEADS = 0.965, 0.35
SURE_TO_CORRECT = 0.995  # A complaint sounds much like a correction.
CLEAR = 0.85  # Under this share, a card was not heard well enough.
WORTH_A_WAIT, MAY_GO_ON = 0.003, 0.1  # Shares of unfinished rows.
MISARRANGED = 0.1  # People mostly arrange a row well, so an impossible one counts for less.
MOST_PARTS = 2  # With more partly known cards than this the answer is not worth working out.


class Answer(NamedTuple):
    shown: Row
    secret: Secret
    sure: bool


class Question(NamedTuple):
    position: int | None
    reason: Doubt


class Unsolved(Enum):
    SHORT = auto()
    DEPENDS = auto()
    IMPOSSIBLE = auto()
    TOO_MANY = auto()


class Case(NamedTuple):
    draft: Draft
    weight: float
    outcome: Secret | Unsolved


def verdict(belief: Belief, code: Code) -> Answer | Question | None:
    """Return the answer, the question that would settle it, or None to keep listening."""
    cases = [Case(draft, weight, _outcome(draft, code)) for draft, weight in belief.drafts]
    totals: dict[Secret | Unsolved, float] = defaultdict(float)
    for _, weight, outcome in cases:
        totals[outcome] += weight
    short, too_many = totals.pop(Unsolved.SHORT, 0.0), totals.pop(Unsolved.TOO_MANY, 0.0)
    impossible = totals.pop(Unsolved.IMPOSSIBLE, 0.0) * MISARRANGED
    if short >= 0.5:
        return None
    if (possible := sum(totals.values())) <= impossible + too_many:
        return Question(None, Doubt.TOO_MANY if too_many > impossible else Doubt.IMPOSSIBLE)
    best = max(totals, key=totals.__getitem__)
    row, full = _likeliest_row([c for c in cases if c.outcome == best]), possible + impossible
    rivals = [case for case in cases if case.outcome in totals and case.outcome != best]
    # Doubt about what was meant is settled by a read-back. A faint card must be said again.
    faint = sum(c.weight for c in rivals if not {*c.draft.row} <= {*belief.talk.named, UNKNOWN})
    leads = totals[best] >= LEADS * (full + too_many) and faint <= (1 - CLEAR) * full
    toss_up = any(2 * share > totals[best] for each, share in totals.items() if each != best)
    taken_back = sum(case.weight for case in rivals if UNKNOWN in case.draft.row) >= LEADS * full
    if isinstance(best, Secret) and leads and not (toss_up or taken_back):
        needed = SURE_TO_CORRECT if belief.leader.corrects else SURE
        return Answer(row, best, totals[best] >= needed * (full + too_many + short))
    return _question(row, rivals, code)


def may_go_on(belief: Belief, found: Answer | Question | None) -> bool:
    """Tell whether the row may be short of a card. Amid talk, a faint doubt delays a reveal."""
    cautious = isinstance(found, Answer) and not (found.sure and belief.is_plainly_read)
    return belief.share(_is_short) >= (WORTH_A_WAIT if cautious else MAY_GO_ON)


def unplayable_place(row: Row, code: Code) -> int | None:
    deck = deck_of(code)
    return next((n for n, slot in enumerate(row, 1) if not options(slot) & deck), None)


def _is_short(draft: Draft) -> bool:
    return draft.open or len(draft.row) < ROW


def _outcome(draft: Draft, code: Code) -> Secret | Unsolved:
    if _is_short(draft):
        return Unsolved.SHORT
    return Unsolved.TOO_MANY if len(draft.row) > ROW else _solved(draft.row, code)


def _likeliest_row(cases: list[Case]) -> Row:
    rows: dict[Row, float] = defaultdict(float)
    for draft, weight, _ in cases:
        rows[draft.row] += weight
    return max(rows, key=rows.__getitem__)


@lru_cache(maxsize=4096)
def _solved(row: Row, code: Code) -> Secret | Unsolved:
    if sum(isinstance(slot, Part) for slot in row) > MOST_PARTS or unplayable_place(row, code):
        return Unsolved.DEPENDS
    outcome: Secret | Unsolved = Unsolved.IMPOSSIBLE
    for _, secret in _completions(row, code):
        if outcome not in (secret, Unsolved.IMPOSSIBLE):
            return Unsolved.DEPENDS
        outcome = secret
    return outcome


def _completions(row: Row, code: Code) -> Iterator[tuple[tuple[Card, ...], Secret]]:
    """Yield each possible row that fits what was heard, with what it signals."""
    deck = deck_of(code)
    for cards in product(*(sorted(options(slot) & deck) for slot in row)):
        try:
            yield cards, code.decode(cards)
        except ImpossibleRow:
            continue


def _question(best: Row, rivals: list[Case], code: Code) -> Question:
    """Ask for the place that most of the doubt hangs on or, if none stands out, for the row."""
    if position := unplayable_place(best, code):
        return Question(position, Doubt.JOKER)
    outcome = _solved(best, code)
    if outcome is Unsolved.DEPENDS:
        return Question(_deciding_part(best, code), Doubt.FAINT)
    blame = [0.0] * ROW
    for draft, weight, _ in rivals:
        for index in (index for index in range(ROW) if draft.row[index] != best[index]):
            decides = (
                _solved((*best[:index], draft.row[index], *best[index + 1 :]), code) != outcome
            )
            blame[index] += weight if decides else weight / ROW
    stands_out = max(blame) > sum(case.weight for case in rivals) / 2
    return Question(blame.index(max(blame)) + 1 if stands_out else None, Doubt.FAINT)


def _deciding_part(row: Row, code: Code) -> int | None:
    parts = [index for index, slot in enumerate(row) if isinstance(slot, Part)]
    if len(parts) > MOST_PARTS:
        return None
    # Ask for the later one if its answer alone would settle the row.
    secrets: dict[Slot, Secret] = {}
    for cards, secret in _completions(row, code):
        if secrets.setdefault(cards[parts[-1]], secret) != secret:
            return parts[0] + 1
    return parts[-1] + 1
