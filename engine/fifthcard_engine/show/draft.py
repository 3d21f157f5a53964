"""One reading of the round so far, and what each token does to it."""

from enum import Enum, auto
from typing import NamedTuple

from ..cards import Card, Part, Slot, fits, slot_of
from ..cheney import ROW
from ..inputs import Half, Place, Token, Word

# The chance that a card said again comes out as another one. It makes readings that agree with
# the repeat outweigh those that do not, which is how a reply is merged with what was heard.
DISAGREEMENT = 0.02


class Fix(Enum):
    """How far a correction has got."""

    NONE = auto()
    TALK = auto()  # None, and the last thing heard was talk.
    NO_IN_TALK = auto()  # "… no": a correction only if a card follows in the same breath.
    NO = auto()
    SORRY = auto()


class Draft(NamedTuple):
    row: tuple[Slot, ...] = ()
    last: int = -1  # Index of the card named last, which a correction replaces.
    rereading: bool = False  # The next card is expected at last + 1, not at the end.
    target: int | None = None  # Index that the next card goes to.
    asked: bool = False  # The target was asked for, so the next card should agree with it.
    afresh: bool = False  # The whole row was asked for, so the next card starts it anew.
    pending: Half | None = None  # A rank that waits for its suit.
    fix: Fix = Fix.NONE
    amending: bool = False  # The pending rank followed "sorry", so it stands even with no suit.
    cut: bool = False  # Audio was lost just now.
    wary: bool = False  # It took ambiguous words for no new card, so it waits for one more.

    @property
    def correcting(self) -> bool:
        return self.fix in (Fix.NO, Fix.SORRY) and bool(self.row or self.pending)

    @property
    def open(self) -> bool:
        """Tell whether the speaker is in the middle of something."""
        in_card = self.pending is not None and self.pending.of
        return in_card or self.correcting or self.rereading or self.target is not None

    @property
    def begun(self) -> bool:
        return bool(self.row or self.pending or self.open)


Forks = list[tuple[Draft, float]]


def after_token(draft: Draft, token: Token, by_ear: bool) -> Forks:
    """Return what the draft becomes. An ambiguous token forks it."""
    match token:
        case Word.START_OVER:
            return [(Draft(), 1.0)]
        case Word.UNDO:
            return [(_undone(draft), 1.0)]
        case Word.SORRY:
            return [(draft._replace(fix=Fix.SORRY), 1.0)]
        case Word.NO:
            after = {Fix.TALK: Fix.NO_IN_TALK, Fix.SORRY: Fix.SORRY}
            return [(draft._replace(fix=after.get(draft.fix, Fix.NO)), 1.0)]
        case Word.LOST | Word.GAP:
            return [(_cut_off(draft), 1.0)]
        case Half(rank=None, suit=None):
            return _named(given_up(draft) if draft.pending else draft, Part())
        case Half(rank=None):
            return _after_suit(draft, token)

    forks = []
    for closed, share in _without_pending(draft, token, by_ear):
        match token:
            case Card():
                forks += [(new, share * weight) for new, weight in _named(closed, token)]
            case Half() if closed.correcting:
                aimed = closed._replace(target=closed.last, asked=False, fix=Fix.NONE)
                forks.append((aimed._replace(pending=token, amending=True), share))
            case Half():
                fix = closed.fix if closed.fix is Fix.NO_IN_TALK else Fix.NONE
                forks.append((closed._replace(pending=token, fix=fix), share))
            case Place(position):
                aimed = closed._replace(target=position - 1, asked=False, fix=Fix.NONE)
                forks.append((aimed._replace(afresh=False), share))
            case _:
                forks += [
                    (new, share * weight) for new, weight in _after_talk(closed, token, by_ear)
                ]
    return forks


def after_pause(draft: Draft) -> Draft:
    """End a breath."""
    if draft.fix in (Fix.TALK, Fix.NO_IN_TALK):
        draft = draft._replace(fix=Fix.NONE)
    if draft.asked and draft.target is None:  # The question has had its reply.
        draft = draft._replace(asked=False, rereading=False)
    return draft


def given_up(draft: Draft) -> Draft:
    """Stop waiting for the rest of a card, a correction or a second reading."""
    if draft.pending and (draft.pending.of or draft.amending):
        draft = _named(draft._replace(fix=Fix.NONE), Part())[0][0]
    elif draft.correcting and draft.row:
        draft = _put(draft, draft.last, Part())
    elif draft.target is not None and not draft.asked:
        draft = _put(draft, draft.target, Part())
    elif draft.rereading and len(draft.row) == ROW:
        # Its first cards may have been missed, and added at the end when it was read again.
        draft = _put(draft, ROW, Part())
    return draft._replace(pending=None, rereading=False)


def _without_pending(draft: Draft, token: Token, by_ear: bool) -> Forks:
    """Settle a rank whose suit never came."""
    half = draft.pending
    if half is None:
        return [(draft, 1.0)]
    dropped = draft._replace(pending=None, amending=False)
    if draft.fix in (Fix.NO, Fix.SORRY):
        return [(dropped._replace(fix=Fix.NONE), 1.0)]  # "Five of, sorry, six of hearts."
    if draft.amending:
        return _named(dropped, Part(rank=half.rank))
    if not half.of:
        return [(dropped, 1.0)]
    kept = _named(dropped, Part(rank=half.rank))
    if by_ear or token is Word.TALK:  # "Two of …" may have been "two of you".
        return [(dropped, 0.5), *((new, weight / 2) for new, weight in kept)]
    return kept


def _after_suit(draft: Draft, half: Half) -> Forks:
    pending, closed = draft.pending, draft._replace(pending=None, amending=False)
    if draft.cut:
        tail_of_cut_card = draft.last >= 0 and draft.row[draft.last] == Part()
        return [(closed._replace(cut=False), 1.0)] if tail_of_cut_card else _named(closed, Part())
    if pending and (pending.of or half.of or not half.runs_on):
        if draft.correcting:  # "Five of, sorry, hearts" mends this card, not the last one.
            closed = closed._replace(fix=Fix.NONE)
        return _named(closed, slot_of(pending.rank, half.suit))
    if draft.target is not None and draft.target < len(draft.row) and not half.runs_on:
        return _named(closed, slot_of(draft.row[draft.target].rank, half.suit))
    if closed.correcting:
        mended = _named(closed, slot_of(draft.row[draft.last].rank, half.suit))
        if half.runs_on:  # "No, hearts are trumps."
            return [(mended[0][0], 0.5), (closed._replace(fix=Fix.TALK), 0.5)]
        return mended
    if half.of:
        return _named(closed, Part(suit=half.suit))
    return _after_talk(closed, Word.TALK, by_ear=False)


def _after_talk(draft: Draft, token: Token, by_ear: bool) -> Forks:
    plain = draft._replace(fix=Fix.TALK, cut=False)
    if draft.correcting and (draft.fix is Fix.SORRY or token is Word.NOISE):
        # "Sorry, silly me" corrects and "sorry to keep you" does not: the count will tell.
        return [(plain, 0.5), (plain._replace(target=draft.last, asked=False, wary=by_ear), 0.5)]
    return [(plain, 1.0)]


def _named(draft: Draft, slot: Slot) -> Forks:
    """Put a card, or part of one, where it belongs."""
    row, last = draft.row, draft.last
    if draft.fix is Fix.NO_IN_TALK and row:
        either = (draft._replace(fix=Fix.NO, wary=True), draft._replace(fix=Fix.NONE))
        return [(new, weight / 2) for one in either for new, weight in _named(one, slot)]
    if draft.correcting and row:
        return [(_put(draft, last, slot, draft.rereading), 1.0)]
    if draft.afresh:
        return [(Draft((slot,), 0), 1.0)]

    whole = isinstance(slot, Card)
    from_the_start = whole and len(row) > 1 and slot == row[0]
    if draft.target is not None and not draft.asked:
        return [(_put(draft, draft.target, slot), 1.0)]
    if draft.target is not None and not (from_the_start and draft.target > 0):
        if len(row) < ROW:  # Not a reply, then, but the card that was still to come.
            return [(_put(draft, len(row), slot), DISAGREEMENT)]
        replied = _put(draft, draft.target, slot, rereading=True)._replace(asked=True)
        return [(replied, 1.0 if _agree(row[draft.target], slot) else DISAGREEMENT)]

    if whole and row and slot == row[last] and draft.target is None:
        return [(_put(draft, last, slot, draft.rereading), 1.0)]
    if draft.rereading:
        if _agree(row[last + 1], slot):
            return [(_put(draft, last + 1, slot, rereading=True), 1.0)]
        return [(Draft((*row[: last + 1], slot), last + 1), DISAGREEMENT)]
    if from_the_start:
        return [(_put(draft, 0, slot, rereading=True), 1.0)]
    return [(_put(draft, min(len(row), ROW), slot), 1.0)]  # One extra card is enough to object.


def _agree(old: Slot, new: Slot) -> bool:
    return isinstance(new, Card) and fits(old, new)


def _put(draft: Draft, index: int, slot: Slot, rereading: bool = False) -> Draft:
    gaps = (Part(),) * (index - len(draft.row))
    row = (*draft.row[:index], *gaps, slot, *draft.row[index + 1 :])
    return Draft(row, index, rereading and index + 1 < len(row), wary=draft.wary)


def _undone(draft: Draft) -> Draft:
    row = draft.row
    if draft.pending or (draft.rereading and draft.last == 0):
        pass  # Only the half-spoken card, or the restart, is cancelled.
    elif draft.last < len(row) - 1:
        return _put(draft, draft.last, Part())._replace(target=draft.last)
    else:
        row = row[:-1]
    return Draft(row, len(row) - 1)


def _cut_off(draft: Draft) -> Draft:
    """Never join the words on the two sides of lost audio."""
    if draft.pending or draft.correcting:
        fix = Fix.NONE if draft.pending else draft.fix
        draft = _named(draft._replace(pending=None, fix=fix), Part())[0][0]
    return draft._replace(cut=True)
