"""What silence does to a round, and the end of the input."""

from dataclasses import replace

from ...codes import ROW
from ...entry import SILENCES
from ...events import Event
from ...inputs import End, Hurry, Silence, Tick
from . import deciding
from .options import BEAT, BREATH, STALL, UNSPOKEN
from .phases import Asking, Checking, Collecting, CountingDown, Holding, Revealed
from .table import WHOLE_ROW, CardTable
from .verdict import CLEAR

GARBLED = 0.1  # The share at which something like a row was read, though no card is likely.


def wait(show: CardTable, heard: Silence | Tick) -> list[Event]:
    """Act on each wait that has run out. An event carries the time at which that was."""
    state = show.state
    if isinstance(state, CountingDown) and state.due is not None and state.due <= heard.t:
        show.now = state.due
        return [replace(event, t=show.now) for event in show.confirm(state.answer)]
    if isinstance(heard, Tick):
        return []
    show.clock.silent(heard.t)
    events: list[Event] = []
    while due := show.clock.next_due(_waits(show)):
        waited, show.now = due
        events += [replace(event, t=show.now) for event in _after_silence(show, waited)]
        if isinstance(show.state, Holding) and show.state != state:
            show.put_back(heard)  # The answer goes out before any more time passes.
            break
    return events


def hurry(show: CardTable, heard: End | Hurry) -> list[Event]:
    state, ends = show.state, isinstance(heard, End)
    if isinstance(state, Checking) or (isinstance(state, CountingDown) and not ends):
        return show.confirm(state.answer)
    if not isinstance(state, Collecting | Revealed):
        return []
    if not (deciding.answer_in_sight(show) or (ends and isinstance(state, Collecting))):
        return []
    belief, show.state = deciding.waited_out(show), Collecting()
    events = deciding.insist(show, belief)
    if not isinstance(show.state, Collecting):
        show.put_back(heard)
        return events
    if deciding.must_keep_quiet(show) and len(show.round.heard) == ROW:
        return events
    garbled = belief.share(lambda draft: draft.row and not belief.recaps(draft.row)) > GARBLED
    return events + (deciding.report(show) or (show.ask(WHOLE_ROW) if garbled else []))


def _waits(show: CardTable) -> tuple[float, ...]:
    remind, forget = show.options.remind_after, show.options.forget_after
    match show.state:
        case Checking(_, spoken):
            return (BEAT if spoken else BEAT + UNSPOKEN,)
        case Asking():
            return remind, forget
        case Collecting() | Holding() | Revealed():
            return BREATH, *SILENCES, remind, forget
    return ()


def _after_silence(show: CardTable, waited: float) -> list[Event]:
    state, events = show.state, list[Event]()
    if isinstance(state, Checking):
        return show.confirm(state.answer)
    if waited == show.options.forget_after:
        return deciding.forget(show)
    if isinstance(state, Asking):
        show.state = replace(state, repeated=True)
        return [] if state.repeated else [state.question]
    if waited in SILENCES:
        events = deciding.count_on(show, show.round.belief.after_silence(waited, show.scene))
    if isinstance(state, Revealed) and show.round.heard:
        show.state = Collecting()
    events += deciding.consider(show, waited)
    if isinstance(show.state, Collecting) and _is_due_a_reminder(show, show.state, waited):
        show.state = Collecting(reminded=True)
        events += deciding.report(show)
    return events


def _is_due_a_reminder(show: CardTable, state: Collecting, waited: float) -> bool:
    if len(show.round.own) == ROW:
        return waited >= STALL and not deciding.must_keep_quiet(show)
    belief = show.round.belief  # A card or two may be only talk, and not worth a word.
    named = {card for card in belief.talk.named if not belief.recaps((card,))}
    several = belief.share(lambda draft: len(draft.row) > 1) > CLEAR or len(named) >= ROW - 1
    due = waited == show.options.remind_after and not (state.reminded or show.round.tapped)
    return due and several
