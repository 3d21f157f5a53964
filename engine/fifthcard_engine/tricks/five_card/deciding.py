"""When the show answers, reads back, asks, or keeps quiet."""

from ...codes import ROW
from ...entry import SILENCES, Belief, Draft
from ...events import Clearing, Event, Reset
from .events import Ask, Doubt
from .options import BREATH, STALL, ReadingBack
from .phases import Collecting, Holding
from .table import WHOLE_ROW, CardTable
from .verdict import Answer, Question, may_go_on, unplayable_place, verdict

LOOKED_SHORT = 0.25


def consider(show: CardTable, waited: float) -> list[Event]:
    """Answer, read back or ask, if the belief is ready for one after so long a silence."""
    if not isinstance(show.state, Collecting | Holding):
        return []
    belief = show.round.belief.finished() if waited >= STALL else show.round.belief
    found, held = verdict(belief, show.code), show.options.held and not show.round.released
    ready = waited >= STALL or not may_go_on(belief, found)
    if isinstance(found, Answer):
        if belief.repeats_the_last_row:
            return show.begin(belief.only(Draft()))
        # A held answer is judged again at its release, so it need not wait for a further card.
        if must_keep_quiet(show) or (_needs_no_check(show, found) and (ready or held)):
            show.state = Holding(found)
            return show.round.tell(found.shown)
    if isinstance(show.state, Holding):
        show.state = Collecting()
    if found is None or must_keep_quiet(show) or not ready:
        return []
    if waited < (STALL if held else BREATH) and not (isinstance(found, Answer) and found.sure):
        return []
    return show.read_back(found) if isinstance(found, Answer) else show.ask(found)


def insist(show: CardTable, belief: Belief) -> list[Event]:
    """The reader has finished, so even an unlikely full row is worth reading back."""
    return count_on(show, belief.at_the_end(ROW)) + consider(show, STALL)


def count_on(show: CardTable, belief: Belief) -> list[Event]:
    """A row that is thought full mainly because the reader has stopped is read back."""
    was_short = show.round.belief.share(lambda draft: len(draft.row) < ROW) > LOOKED_SHORT
    if was_short and len(belief.places(ROW)) == ROW:
        show.round.checked = ()
    return show.round.believe(belief)


def waited_out(show: CardTable) -> Belief:
    belief = show.round.belief
    for seconds in SILENCES:
        if seconds > show.clock.rung:
            belief = belief.after_silence(seconds, show.scene)
    return belief


def answer_in_sight(show: CardTable) -> Answer | None:
    """Return the answer that it would come to, if nothing more were said."""
    belief = waited_out(show).at_the_end(ROW)
    found = verdict(belief.finished(), show.code)
    return found if isinstance(found, Answer) and not belief.repeats_the_last_row else None


def must_keep_quiet(show: CardTable) -> bool:
    """While spectators guess, any word would spoil the moment."""
    return show.options.held and not (show.round.released or show.options.private)


def report(show: CardTable) -> list[Event]:
    """Say how far the row has got."""
    if position := unplayable_place(heard := show.round.own, show.code):
        return show.ask(Question(position, Doubt.JOKER))
    if len(heard) == ROW:
        return show.ask(WHOLE_ROW)
    show.round.belief = show.round.belief.reminded()
    return [Ask(None, Doubt.UNFINISHED, heard)] if heard else []


def forget(show: CardTable) -> list[Event]:
    current, heard = show.round, show.round.own
    if current.tapped or (len(heard) == ROW and show.options.held and not current.released):
        return []
    if show.on_table:
        current.belief = current.belief.only(Draft())
        return []
    dropped = show.begin(current.belief.only(Draft()))
    show.clock.restart(None)
    return [Reset(Clearing.TIMEOUT, heard)] if heard or show.options.cued else dropped


def _needs_no_check(show: CardTable, answer: Answer) -> bool:
    wanted, checked = show.options.read_back, show.round.checked
    if checked is None and wanted is ReadingBack.DOUBT:
        return answer.sure
    return wanted is ReadingBack.NEVER or (answer.sure and checked == answer.shown)
