"""What each button of the pad does. A tap is not talk, and has one meaning."""

from ...cards import Card, Row
from ...codes import ROW
from ...events import Event
from ...inputs import Button, Tap
from ...phases import Phase
from .events import Countdown, Doubt, Refusal, Refused, Reveal
from .options import BEAT
from .phases import Checking, Collecting, CountingDown, Holding, Stopped
from .table import WHOLE_ROW, CardTable
from .verdict import Answer, Question, verdict

SEEN_AFTER = 4.0  # Seconds after a reveal in which a tap on one of its cards is a slip.


def tapped(show: CardTable, tap: Tap) -> list[Event]:
    match tap.button:
        case Button.CARD if tap.card:
            return _card(show, tap.card, tap.position)
        case Button.FIX if tap.card and tap.position:
            return _fix(show, tap.card, tap.position)
        case Button.HALT if not show.options.held:
            return _halt(show)
        case Button.UNDO:
            return _undo(show)
        case Button.WAIT if show.phase is Phase.READING_BACK:
            return reconsider(show) if tap.position or show.round.tapped else show.ask(WHOLE_ROW)
        case Button.REVEAL:
            return _reveal(show)
        case Button.START_OVER:
            return show.start_over()
    return []


def reconsider(show: CardTable, go_on: bool = False) -> list[Event]:
    """Judge the row that the pad shows. Unless told to `go_on`, an answer waits for Reveal."""
    current = show.round
    current.belief = current.belief.as_seen(_row(show))
    current.tapped, current.checked = True, ()
    match found := verdict(current.belief, show.code):
        case Question(reason=Doubt.IMPOSSIBLE):
            show.enter(Stopped(None))
            return [Refused(Refusal.IMPOSSIBLE)]
        case Question():
            return show.ask(found)
        case Answer() if show.options.held:  # It waits anyway, so it needs no countdown.
            return show.confirm(found)
        case Answer() if go_on:
            due = None if show.now is None else round(show.now + BEAT, 3)
            return [*show.offer(CountingDown(found, due)), Countdown(found.shown, BEAT)]
        case Answer():
            return show.offer(Stopped(found))
    show.enter(Collecting())
    return []


def _card(show: CardTable, card: Card, position: int | None, go_on: bool = True) -> list[Event]:
    mended = show.on_table if position else None
    row = mended.answer.shown if mended else _row(show)
    if position and row[position - 1 : position] == (card,):
        if mended or (show.answer and not isinstance(show.state, Stopped)):
            return []
    elif card in row or card in _unseen(show):
        stops = isinstance(show.state, Checking)
        return [*(reconsider(show) if stops else []), Refused(Refusal.IN_ROW, card)]
    if (position := position or _next_place(row)) is None:
        # A fifth card is an attempt to mend the row, so its answer must not go out.
        stopped = reconsider(show) if show.phase is Phase.READING_BACK else []
        return [*stopped, Refused(Refusal.ROW_FULL, card)]
    if mended:
        show.reopen(mended)
    show.enter(Collecting())
    events = show.round.believe(show.round.belief.as_seen(row).with_card(position, card))
    return events + reconsider(show, go_on)


def _fix(show: CardTable, card: Card, position: int) -> list[Event]:
    """Another card may be wrong too, so the answer waits. A card of the row swaps places."""
    last = show.on_table
    row = last.answer.shown if last else _row(show)
    old = row[position - 1] if position <= len(row) else None
    if card not in row or card == old or not isinstance(old, Card):
        return _card(show, card, position, go_on=False)
    if last:
        show.reopen(last)
    show.enter(Collecting())
    swapped = show.round.belief.as_seen(row).with_card(position, card)
    return show.round.believe(swapped.with_card(row.index(card) + 1, old)) + reconsider(show)


def _halt(show: CardTable) -> list[Event]:
    if show.phase not in (Phase.COLLECTING, Phase.READING_BACK):
        return []
    found = show.answer or verdict(show.round.belief.finished(), show.code)
    return show.offer(Stopped(found)) if isinstance(found, Answer) else []


def _undo(show: CardTable) -> list[Event]:
    if last := show.on_table:
        show.reopen(last)
    if not show.round.before:
        return []
    show.enter(Collecting())
    return show.round.undo() + reconsider(show)


def _reveal(show: CardTable) -> list[Event]:
    if last := show.on_table:
        return [] if _unseen(show) else [Reveal(last.answer.shown, last.answer.secret, again=True)]
    if isinstance(show.state, Holding):
        return []
    found = show.answer or verdict(show.round.belief.as_seen(_row(show)), show.code)
    if isinstance(found, Answer):
        return show.confirm(found)
    return [Refused(Refusal.UNFINISHED)] if found is None else reconsider(show)


def _row(show: CardTable) -> Row:
    return tuple(slot for slot, _ in show.places())


def _next_place(row: Row) -> int | None:
    gaps = (n for n, slot in enumerate(row, 1) if not isinstance(slot, Card))
    return len(row) + 1 if len(row) < ROW else next(gaps, None)


def _unseen(show: CardTable) -> Row:
    """Return the row of a reveal that the performer may not have noticed yet."""
    last, told_at = show.on_table, show.round.began
    if last is None or told_at is None or show.now is None:
        return ()
    return last.answer.shown if show.now - told_at < SEEN_AFTER else ()
