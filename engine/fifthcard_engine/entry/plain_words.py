"""What the manual promises of plain words holds however seldom the scripts happen to show it.

Each rule leaves some of a card's meanings for the weights to choose between.
"""

from collections.abc import Callable

from ..cards import UNKNOWN, Part, Slot, common
from ..utterances import Word
from .clues import HALVES, PLAIN, Beside, Clue, Form
from .draft import Draft, Latest, Scene

Allows = Callable[[str, Draft], object]  # Given a meaning's name, and the draft that it leads to.
MENDS = ("mend", "mend half", "complete")
STALL = 2.5  # Nobody begins the row again, without a word, after a shorter silence.


def rule_for(clue: Clue, draft: Draft, scene: Scene) -> Allows:
    setting = clue.setting
    if setting.lead in PLAIN and clue.form in HALVES and draft.latest is Latest.HALF_ADDED:
        return lambda name, new: name == "complete" and new.focus == draft.focus
    if clue.last and not draft.row and clue.cards_before + clue.cards_after > 2:
        return lambda name, new: not (new.corrects or new.claimed)
    guessing = scene.held and len(draft.row) >= scene.length and clue.pause != 0
    rule = _by_place(clue, draft) or (None if guessing else _by_repair(clue, draft, scene))
    return rule or _when_bare(clue, draft, scene)


def alike(first: Slot, second: Slot) -> bool:
    """A misread card tends to share its rank or its suit with the true one."""
    pairs = (first.rank, second.rank), (first.suit, second.suit)
    return any(a is not None and a == b for a, b in pairs)


def _by_place(clue: Clue, draft: Draft) -> Allows | None:
    """Read "the third card is…"."""
    position = clue.place.position if clue.place and clue.place.firm else None
    plain = clue.setting.lead not in (Beside.TALK, Beside.DENIAL) and clue.setting.trail in PLAIN
    if not (position and plain and clue.form not in HALVES and len(draft.row) > 1):
        return None
    return lambda name, new: new.row[position - 1 : position] == (clue.slot,)


def _by_repair(clue: Clue, draft: Draft, scene: Scene) -> Allows | None:
    row, lead, trail = draft.row or clue.correctable, clue.setting.lead, clue.setting.trail
    if not row or lead is Beside.DENIAL:
        return None
    if trail is Beside.DENIAL and clue.cards_after == 1 and clue.following in row:
        # "The five of spades, not the six of spades."
        return lambda name, new: name in MENDS and clue.following not in new.row
    if (
        clue.form in HALVES
        and draft.latest is Latest.MENDED
        and common(row[draft.focus], clue.slot)
    ):
        return lambda name, new: new == draft or name == "complete"  # "Hearts, I mean, hearts."
    if clue.form is Form.RANK and trail is Beside.REPAIR and isinstance(clue.following, Part):
        return lambda name, new: new == draft  # "The six should be…" only points at a card.
    if lead is Beside.REPAIR and trail in PLAIN and isinstance(named := clue.previous, Part):
        # "…a five", and "not clubs, spades".
        return lambda name, new: name in MENDS and common(row[new.focus], named)
    if clue.form is Form.SUIT and lead in PLAIN and trail is Beside.REPAIR and not clue.following:
        return lambda name, new: name in MENDS  # "Spades, I mean."
    if clue.repaired and lead in PLAIN and draft.latest is Latest.ADDED and not clue.place:
        return lambda name, new: name != "mend"  # The "sorry" is for the next card.
    runs_on = trail is Beside.TALK or (trail is Beside.LINK and not clue.following)
    if not clue.announced or runs_on or draft.latest not in (Latest.ADDED, Latest.HALF_ADDED):
        must_mend = scene.answering and lead is Beside.REPAIR
        return (lambda name, new: name in MENDS) if must_mend else None
    # "No, sorry, the five of spades." After a reveal, "no, it's the…" may also be a complaint.
    complains = clue.announced[-1] is Word.IS or {*clue.announced} == {Word.NO}
    latest = draft.focus if draft.row else len(row) - 1
    earliest = latest + 1 - clue.cards_before if clue.cards_before else 0  # Of this breath.

    def is_meant(index: int) -> bool:
        return index == latest or (index >= earliest and alike(row[index], clue.slot))

    return lambda name, new: complains if name == "miss" else name in MENDS and is_meant(new.focus)


def _when_bare(clue: Clue, draft: Draft, scene: Scene) -> Allows:
    """A card with no talk beside it changes nothing that went before."""
    row, lead, trail = draft.row, clue.setting.lead, clue.setting.trail
    is_part = clue.form in (Form.DESCRIPTION, Form.RANK_OF, Form.OF_SUIT)
    if lead not in PLAIN or trail not in PLAIN or clue.place or draft.open:
        return lambda name, new: True
    if is_part and len(row) < scene.length and not clue.correctable:
        return lambda name, new: name in ("add", "add half", "complete")
    if draft.latest is Latest.REPEATED and draft.focus < len(row) - 1 and len(row) > 2:
        return lambda name, new: name != "add"  # Whoever reads the row again skips no card.

    def allows(name: str, new: Draft) -> bool:
        if name in ("begin", "begin again"):
            return clue.pause is None or clue.pause > STALL
        if name not in MENDS or not row:
            return not new.corrects or bool(row)
        if name == "complete":  # A card that was lost keeps its place until it is asked for.
            return row[new.focus] != UNKNOWN
        rereads = draft.latest is Latest.REPEATED and new.focus == draft.focus + 1
        echoes = new.focus == draft.focus and alike(row[new.focus], clue.slot) and clue.pause
        return (
            lead is Beside.LINK or rereads or (bool(echoes) and draft.latest is not Latest.MENDED)
        )

    return allows
