"""What a clue may mean for one draft, and the facts on which each meaning is weighed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..cards import UNKNOWN, Card, Part, Slot, common, options
from ..utterances import Word
from . import edits
from .clues import HALVES, PLAIN, Beside, Clue, Form, Setting
from .draft import Draft, Latest, Scene
from .edits import put
from .plain_words import alike, rule_for

MISHEARD_TWICE = 0.02  # The chance that a card which is said again comes out as another one.


class Meaning(NamedTuple):
    """A draft as a clue may leave it. One with no names follows from a rule, and is not weighed."""

    draft: Draft
    names: tuple[str, ...] = ()  # The facts count for the first, and the clue's evidence for all.
    facts: tuple[str, ...] = ()
    chance: float = 1.0


def meanings(clue: Clue, draft: Draft, scene: Scene) -> list[Meaning]:
    if clue.form is Form.ENDING:
        return _of_an_ending(clue, draft, scene)
    if clue.command:
        found = _of_a_command(clue.command, clue, draft, scene)
    else:
        found = _by_rule(clue, draft, scene) or _plausible(clue, draft, scene)
    if not any(each.draft.mirrored for each in found):
        return found
    return [each._replace(draft=edits.unmirrored(each.draft, scene.length)) for each in found]


def _plausible(clue: Clue, draft: Draft, scene: Scene) -> list[Meaning]:
    found, allows = list(_of_a_card(clue, draft, scene)), rule_for(clue, draft, scene)
    return [each for each in found if allows(each.names[0], each.draft)] or found


def _of_a_card(clue: Clue, draft: Draft, scene: Scene) -> Iterator[Meaning]:
    slot, row, size = clue.slot, draft.row, _size(draft, scene)
    facts = _facts(clue, draft, scene)
    half, denied = clue.form in HALVES, clue.setting.lead is Beside.DENIAL
    added = Latest.HALF_ADDED if half and clue.form is not Form.OF_SUIT else Latest.ADDED

    if not half and slot in row:
        index = row.index(slot)
        here = (*facts, *_about(index, clue, draft))
        yield Meaning(put(draft, index, slot, Latest.REPEATED), ("repeat", f"repeat {size}"), here)
        if denied:
            yield Meaning(edits.removed(draft, index), ("deny",), here)
        if len(row) > 1:
            yield Meaning(Draft((slot,), 0), ("begin again", "begin"), here)
        return

    if half or denied or not scene.answering:
        mentioned = draft if half or draft.asked else draft._replace(latest=Latest.MENTIONED)
        yield Meaning(mentioned, ("mention half" if half else "mention", f"mention {size}"), facts)
    if not denied and (row or not scene.asleep):
        order = {"empty": "first", "nearly": "last", "full": "extra", "over": "extra"}
        names = ("add half" if half else "add", f"add {order.get(size, 'middle')}")
        placed = (*facts, _pointing(len(row), clue, scene.length - 1))
        yield Meaning(put(draft, len(row), slot, added), names, placed)
        if row and not half:
            begun = (*facts, _pointing(0, clue, scene.length - 1))
            yield Meaning(Draft((slot,), 0), ("begin", "add", "add first"), begun)
        if clue.place and clue.place.firm and (clue.place.position or 0) > len(row) + 1:
            skipping = put(draft, (clue.place.position or 0) - 1, slot, added)
            yield Meaning(skipping, ("skip", "add"), facts)
    strange = clue.last and slot not in (*clue.last.row, clue.last.hidden)
    if strange and isinstance(slot, Card) and not (row or denied):
        yield Meaning(draft._replace(claimed=slot, latest=Latest.MENTIONED), ("miss",), facts)
    yield from _mendings(clue, _changeable(clue, draft), facts)


def _mendings(clue: Clue, draft: Draft, facts: tuple[str, ...]) -> Iterator[Meaning]:
    slot, half = clue.slot, clue.form in HALVES
    for index, old in enumerate(draft.row):
        both = common(old, slot)
        if clue.setting.lead is Beside.DENIAL:
            if both and not half:
                here = (*facts, *_about(index, clue, draft))
                yield Meaning(edits.removed(draft, index), ("deny",), here)
        elif both and both != old:
            here = (*facts, *_about(index, clue, draft))
            yield Meaning(put(draft, index, both, Latest.ADDED), ("complete",), here)
        elif not both and (new := _instead_of(old, clue)) not in draft.row:
            latest = Latest.HALF_ADDED if clue.form is Form.RANK_OF else Latest.MENDED
            near = "latest" if index == draft.focus else "earlier"
            place = "last" if index == len(draft.row) - 1 else f"place {index + 1}"
            names = ("mend half" if half else "mend", "change", f"mend {near}", f"mend {place}")
            here = (*facts, *_about(index, clue, draft))
            yield Meaning(put(draft, index, new, latest), names, here)


def _instead_of(old: Slot, clue: Clue) -> Slot:
    """A rank or a suit by itself mends that half of a card. "Five of" begins another card."""
    whole = clue.form in (Form.CARD, Form.DESCRIPTION, Form.RANK_OF)
    return clue.slot if whole else edits.with_half(old, clue.slot)


def _by_rule(clue: Clue, draft: Draft, scene: Scene) -> list[Meaning]:
    """Scripts hold no lost audio, no typing and no questions, so these are not learnt."""
    slot, row, lead = clue.slot, draft.row, clue.setting.lead
    if clue.form is Form.CUT_OFF:
        goes_on = bool(row) and isinstance(row[draft.focus], Part)
        return [Meaning(put(draft, draft.focus if goes_on else len(row), UNKNOWN, Latest.ADDED))]
    if lead is Beside.DENIAL:
        return []
    aimed = clue.place.position if clue.place and clue.place.firm else None
    if draft.latest is Latest.ASKED and aimed in (None, draft.focus + 1):
        return [_reply(clue, draft, scene)]
    if draft.latest is Latest.ASKED_ALL and lead is not Beside.REPAIR and aimed in (None, 1):
        anew = meanings(clue._replace(last=None, correctable=()), Draft(), scene)
        return [each if each.draft.row else each._replace(draft=draft) for each in anew]
    in_mid_row = 0 < len(row) < scene.length and lead in PLAIN
    if clue.form is Form.RANK_OF and in_mid_row and clue.setting.trail is Beside.TALK:
        # Only the count can tell "nine of clovers" from "king of Spain".
        return [
            Meaning(each, chance=0.5) for each in (draft, put(draft, len(row), slot, Latest.ADDED))
        ]
    bare = lead in PLAIN and clue.setting.trail in PLAIN and clue.place is None
    settled = not (draft.open or scene.asleep) and all(isinstance(each, Card) for each in row)
    is_new = clue.form is Form.CARD and slot not in row
    if bare and settled and is_new and (clue.typed or scene.answering):
        return [Meaning(put(draft, len(row), slot, Latest.ADDED))]
    return []


def _reply(clue: Clue, draft: Draft, scene: Scene) -> Meaning:
    """Merge the reply to a question with what was heard the first time."""
    slot, asked = clue.slot, draft.row[draft.focus]
    if both := common(asked, slot):
        return Meaning(put(draft, draft.focus, both, Latest.MENDED))
    if slot == draft.row[0]:
        return Meaning(Draft((slot,), 0))
    if slot in draft.row:
        return Meaning(draft, chance=MISHEARD_TWICE)
    new = _instead_of(asked, clue)
    chance = MISHEARD_TWICE if options(asked) & scene.deck else 1.0
    return Meaning(put(draft, draft.focus, new, Latest.MENDED), chance=chance)


def _of_a_command(command: Word, clue: Clue, draft: Draft, scene: Scene) -> list[Meaning]:
    """A plain command is a rule. In the middle of talk, "backwards" may be about anything."""
    opens = command is Word.RIGHT_TO_LEFT and clue.following is not None
    obeyed = edits.obeyed(command, draft if opens else _changeable(clue, draft))
    in_talk = clue.in_talk or (command is Word.UNDO and draft.latest is Latest.MENTIONED)
    if command in (Word.START_OVER, Word.NEW_ROUND) or clue.typed or not in_talk:
        return [Meaning(obeyed)]
    return [Meaning(draft), Meaning(obeyed, ("obey",), _facts(clue, draft, scene))]


def _of_an_ending(clue: Clue, draft: Draft, scene: Scene) -> list[Meaning]:
    """Where people stop tells how full the row is, and their last words may disown it."""
    if clue.in_talk:  # A long chat says no more about the row with each breath.
        return [Meaning(draft)]
    size, stands = _size(draft, scene), draft._replace(disowned=False)
    names = ("stop", f"stop {size}", f"stop {draft.latest}")
    if not clue.evidence:  # A silence after "no, sorry" does not take those words back.
        return [Meaning(draft, names, _facts(clue, stands, scene))]
    facts = _facts(clue, draft, scene)
    if size != "full" or draft.asked or clue.setting.lead in (*PLAIN, Beside.TALK):
        return [Meaning(draft, names, facts)]
    disowned = draft._replace(disowned=True)
    return [Meaning(stands, names, facts), Meaning(disowned, ("disown",), facts)]


def _changeable(clue: Clue, draft: Draft) -> Draft:
    """Until a new row begins, a correction is about the one that was revealed."""
    if draft.row or not clue.correctable:
        return draft
    return Draft.of(clue.correctable)._replace(corrects=True)


def _size(draft: Draft, scene: Scene) -> str:
    if not draft.row:
        return "empty"
    missing = scene.length - len(draft.row)
    return "over" if missing < 0 else ("full", "nearly", "half", "begun")[min(missing, 3)]


def _state(clue: Clue, draft: Draft) -> str:
    if not draft.row:
        return "correctable" if clue.correctable else "whole"
    if draft.disowned:
        return "disowned"
    if clue.last and all(slot in (*clue.last.row, clue.last.hidden) for slot in draft.row):
        return "like a recap"
    return "with gaps" if any(isinstance(slot, Part) for slot in draft.row) else "whole"


def _facts(clue: Clue, draft: Draft, scene: Scene) -> tuple[str, ...]:
    size, state = _size(draft, scene), _state(clue, draft)
    return _crossed(clue.setting, size, draft.latest, state, scene.cued, scene.held)


@lru_cache(maxsize=1 << 12)
def _crossed(
    setting: Setting, size: str, latest: Latest, state: str, cued: bool, held: bool
) -> tuple[str, ...]:
    form, lead, trail, pause, wait, company, history = setting
    return (
        f"{form}",
        f"{form}, {size}",
        f"{form}, {size}, {'cued' if cued else 'uncued'}",
        f"{form}, {size}, {'held' if held else 'unheld'}",
        f"{form}, {size}, {state}",
        f"{form}, {size}, company {company}",
        f"{form}, {size}, {lead} before",
        f"{form}, {latest}, {lead} before",
        *(
            [
                f"{size}, {trail} after",
                f"{size}, pause {pause}",
                f"{size}, wait {wait}",
                f"{size}, {history}",
                f"{size}, {latest}",
                f"{state}, {history}",
                f"{state}, {lead} before",
                f"{state}, wait {wait}",
                f"{latest}, pause {pause}, {lead} before",
                f"{'held' if held else 'unheld'}, {state}",
            ]
            if pause
            else []
        ),
    )


def _about(index: int, clue: Clue, draft: Draft) -> tuple[str, ...]:
    """Return the facts that single out one place of the row."""
    old, setting = draft.row[index], clue.setting
    where = {draft.focus + 1: "next", draft.focus: "in focus"}.get(index, "elsewhere")
    like = "alike" if alike(old, clue.slot) else "unalike"
    return (
        f"{where}, {draft.latest}",
        f"{where}, {setting.lead} before",
        f"{where}, {like}",
        f"{where}, {draft.latest}, pause {setting.pause}, {setting.lead} before",
        f"{where}, {draft.latest}, company {setting.company}",
        f"{like}, {setting.lead} before",
        f"{like}, {setting.trail} after",
        f"{like}, {setting.history.split()[0]}",
        f"{where}, {like}, {setting.lead} before, {setting.trail} after",
        "last place" if index == len(draft.row) - 1 else "first place" if not index else "inside",
        _pointing(index, clue, len(draft.row) - 1),
        *(["just named"] if clue.previous and common(old, clue.previous) else []),
        *([f"named next, {setting.trail} between"] if old == clue.following else []),
        *(["a joker"] if old.rank == 0 else []),
    )


def _pointing(index: int, clue: Clue, last: int) -> str:
    if (place := clue.place) is None:
        return "no place named"
    fits = index == (place.position - 1 if place.position else last)
    return f"{'this' if fits else 'another'} place named {'firmly' if place.firm else 'loosely'}"
