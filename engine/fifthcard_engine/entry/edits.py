"""The changes that speech can make to a draft."""

from ..cards import UNKNOWN, Slot, one_of, options
from ..utterances import Word
from .draft import Draft, Latest

LONGEST_ROW = 12  # Any row is too long well before this, so further cards need not be kept.


def put(draft: Draft, index: int, slot: Slot, latest: Latest) -> Draft:
    index = min(index, LONGEST_ROW)
    gaps = (UNKNOWN,) * (index - len(draft.row))
    row = (*draft.row[:index], *gaps, slot, *draft.row[index + 1 :])
    return Draft(row, index, latest, False, draft.mirrored, draft.corrects)


def removed(draft: Draft, index: int) -> Draft:
    """Take a card out. Any but the last leaves its place behind."""
    if index < len(draft.row) - 1:
        return put(draft, index, UNKNOWN, Latest.REMOVED)
    return _with_row(draft, draft.row[:-1], Latest.REMOVED)


def obeyed(command: Word, draft: Draft) -> Draft:
    row = draft.row
    match command:
        case Word.UNDO if draft.latest in (Latest.MENDED, Latest.ASKED):
            return removed(draft, draft.focus)
        case Word.UNDO:
            return removed(draft, len(row) - 1)
        case Word.SWAP | Word.REVERSE | Word.RIGHT_TO_LEFT if draft.latest is Latest.REORDERED:
            return draft  # "Wrong way round, swap those two" is one command, said twice.
        case Word.SWAP:
            return _with_row(draft, (*row[:-2], *row[-2:][::-1]), Latest.REORDERED)
        case Word.REVERSE:
            return _with_row(draft, row[::-1], Latest.REORDERED)
        case Word.RIGHT_TO_LEFT:
            return draft._replace(mirrored=True)
    return Draft()


def unmirrored(draft: Draft, length: int) -> Draft:
    """Latest a row that was read from right to left once it is full."""
    if not draft.mirrored or len(draft.row) != length or draft.latest is Latest.HALF_ADDED:
        return draft
    return Draft(draft.row[::-1], 0, Latest.REORDERED, corrects=draft.corrects)


def with_half(slot: Slot, half: Slot) -> Slot:
    """Return a card with a new rank or a new suit."""
    ranks, suits = {card.rank for card in options(slot)}, {card.suit for card in options(slot)}
    if len({card.rank for card in options(half)}) > len({card.suit for card in options(half)}):
        kept = [card for card in options(half) if card.rank in ranks]
    else:
        kept = [card for card in options(half) if card.suit in suits]
    return one_of(kept) if kept else half


def _with_row(draft: Draft, row: tuple[Slot, ...], latest: Latest) -> Draft:
    return Draft(row, len(row) - 1, latest, False, draft.mirrored, draft.corrects and bool(row))
