"""What each clue of a script truly means: the plainest series of meanings that gives its row."""

from collections.abc import Sequence
from typing import NamedTuple

from fifthcard_engine.cards import Card, Part, Row, Slot, common
from fifthcard_engine.entry import Draft, Scene
from fifthcard_engine.entry.clues import Beside, Clue, Form
from fifthcard_engine.entry.meanings import Meaning, meanings

BEAM = 12
# Costs. Any meaning that is not listed is free.
STRAY, LEFT_OUT, OUT_OF_PLACE, UNFINISHED = 50.0, 3.0, 0.25, 2.0
EFFORT = {"mend": 0.2, "mend half": 0.4, "add half": 0.5, "begin": 0.6, "begin again": 0.7}
EFFORT |= {"skip": 0.1, "obey": 0.1, "complete": -0.05, "deny": 0.1}


class Known(NamedTuple):
    """What the script says of a line."""

    read: frozenset[Slot] = frozenset()  # Named as cards of the row, rightly or not.
    claimed: Card | None = None
    row: Row = ()  # The true one.


def labelled(known: Sequence[tuple[Clue, Known]], scene: Scene, row: Row) -> list[Draft] | None:
    """Return the true draft after each clue, or None if no meanings lead to the row."""
    paths: dict[Draft, tuple[float, tuple[Draft, ...]]] = {Draft(): (0.0, ())}
    for clue, about in known:
        grown: dict[Draft, tuple[float, tuple[Draft, ...]]] = {}
        for draft, (cost, path) in paths.items():
            for meaning in meanings(clue, draft, scene):
                total = cost + _cost(clue, about, draft, meaning)
                if total < grown.get(meaning.draft, (STRAY,))[0]:
                    grown[meaning.draft] = total, (*path, meaning.draft)
        best = sorted(grown.items(), key=lambda item: item[1][0])[:BEAM]
        paths = {draft: each for draft, each in best if each[0] < best[0][1][0] + LEFT_OUT + 1}
    ends = [
        (cost + UNFINISHED * sum(isinstance(slot, Part) for slot in draft.row), path)
        for draft, (cost, path) in paths.items()
        if fits(draft.row, row) and not draft.disowned
    ]
    return list(min(ends, key=lambda end: end[0])[1]) if ends else None


def fits(believed: Row, row: Row) -> bool:
    return len(believed) == len(row) and all(map(common, believed, row))


def _cost(clue: Clue, known: Known, old: Draft, meaning: Meaning) -> float:
    new, name = meaning.draft, "".join(meaning.names[:1])
    if clue.form is Form.ENDING:
        return 0.0 if new.disowned == (not fits(new.row, known.row)) else OUT_OF_PLACE
    if new.corrects and not old.corrects and len({*clue.correctable} & {*known.row}) < 3:
        return STRAY  # The last round's row may happen to lead to this one's.
    cost, slot = EFFORT.get(name, 0.0), clue.slot
    if clue.form not in (Form.CARD, Form.DESCRIPTION):
        here = slice(new.focus, new.focus + 1)
        untrue = new.row != old.row and not fits(new.row[here], known.row[here])
        return cost + UNFINISHED * (untrue and not clue.command)
    if (name == "miss") != (slot == known.claimed):
        return STRAY if name == "miss" or new.row != old.row else LEFT_OUT
    if slot not in known.read:
        return cost + STRAY * (new.row != old.row and name != "deny")
    if clue.setting.lead is Beside.DENIAL:
        return cost + (LEFT_OUT if (slot in new.row) != (slot in known.row) else 0.0)
    if slot in known.row and slot in new.row:
        return cost + OUT_OF_PLACE * (new.row.index(slot) != known.row.index(slot))
    expected = slot in known.row or not clue.setting.history.startswith("named")
    placed = slot in new.row or name == "complete"
    return cost + LEFT_OUT * (expected != placed and slot not in old.row)
