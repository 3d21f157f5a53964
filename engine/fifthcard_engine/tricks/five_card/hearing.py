"""What words do to a round, in each of its phases."""

from ...codes import ROW
from ...entry import RESTARTS, Belief, Draft, is_plain_list, objects
from ...events import Event
from ...inputs import Hurry
from ...utterances import Origin, Utterance, Word, cards_in, hints_at_a_card, is_murmur
from . import deciding
from .events import Doubt, Reveal
from .misses import diagnosis
from .options import BREATH, LONGEST_CHAT, REVEAL_LASTS, STALL
from .phases import Asking, Checking, Collecting, CountingDown, Holding, Revealed, Stopped
from .table import WHOLE_ROW, CardTable
from .verdict import CLEAR, may_go_on


def hear(show: CardTable, utterance: Utterance) -> list[Event]:
    if isinstance(show.state, CountingDown) and not utterance.probably(objects):
        return []  # The pad is used in a din, and people read out the cards that they tap.
    if _is_past_the_round(show, utterance):
        show.put_back(Hurry(show.now), utterance)
        return []
    events = show.start_over() if utterance.says(*RESTARTS) else []
    if isinstance(show.state, Asking) and _is_no_reply(show, utterance, show.state):
        events = show.begin(show.round.belief.abandoned())
    state, before = show.state, show.round.belief
    events += show.round.take(utterance, _believed(show, utterance), isinstance(state, Holding))
    if not (utterance.probably(is_murmur) or isinstance(state, Checking)):
        show.clock.restart(show.now)  # It does not talk over people, though it does over a murmur.

    if (last := show.on_table) and not show.round.heard:
        return events + _after_the_reveal(show, utterance, last)
    changed = show.round.belief.leader.row != before.leader.row
    match state:
        case Asking():
            return events + _after_a_question(show, utterance, state, before)
        case Checking() | CountingDown() if not changed:
            return events + _in_the_beat(show, utterance, state)
        case Holding():
            pass
        case _ if changed or not isinstance(state, Collecting | Stopped):
            show.enter(Collecting())
        case Collecting() if utterance.cards:
            show.state = Collecting()
    return events + _respond(show, utterance)


def _believed(show: CardTable, utterance: Utterance) -> Belief:
    typed = utterance.origin is Origin.KEYS
    reveal_is_over = show.clock.t - (show.round.began or 0.0) >= REVEAL_LASTS
    pause = show.clock.heard(None if typed else utterance.t)
    scene = show.scene._replace(asleep=False) if typed else show.scene
    belief = show.round.belief.hear(utterance, scene, pause)
    return belief.or_read_again(utterance) if pause is None or reveal_is_over else belief


def _respond(show: CardTable, utterance: Utterance) -> list[Event]:
    if utterance.says(Word.REVEAL):
        if isinstance(show.state, Stopped) and show.state.answer:
            return show.confirm(show.state.answer)
        show.round.released = True
        events = deciding.insist(show, show.round.belief)
        show.round.released = not isinstance(show.state, Collecting)
        return events if show.round.released else events + deciding.report(show)
    if utterance.says(Word.REPEAT) and not (show.answer or deciding.must_keep_quiet(show)):
        return deciding.consider(show, STALL) or ([] if show.answer else deciding.report(show))
    if show.round.belief.talk.seconds > max(LONGEST_CHAT, show.options.forget_after):
        return deciding.forget(show)
    untimed = utterance.t is None or utterance.origin is Origin.KEYS
    if utterance.goes_on and utterance.amid_talk:  # The rest of its line may be a correction.
        return []
    return deciding.consider(show, BREATH if untimed else 0.0)


def _after_a_question(
    show: CardTable, utterance: Utterance, state: Asking, before: Belief
) -> list[Event]:
    current, question, talks = show.round, state.question, utterance.says(Word.TALK)
    if current.belief.leader.asked:
        current.released = utterance.says(Word.REVEAL) or (current.released and not talks)
        repeated = state.repeated and not utterance.cards
        show.state = Asking(question, repeated, state.talked_over or talks)
        return [question] if utterance.says(Word.REPEAT, Word.REVEAL) else []
    surprising = question.reason is not Doubt.JOKER and not before.expects(utterance)
    if question.position and (surprising or talks or state.talked_over or state.repeated):
        current.checked = ()
    show.state = Collecting()
    return _respond(show, utterance)


def _is_no_reply(show: CardTable, utterance: Utterance, state: Asking) -> bool:
    """Once talk has moved on from a question, a card that does not fit begins another row."""
    if not state.question.position or state.question.reason is Doubt.JOKER or show.round.tapped:
        return False
    strange = bool(utterance.cards) and not show.round.belief.expects(utterance)
    talks = state.talked_over or state.repeated or utterance.says(Word.TALK)
    return strange and talks and not utterance.probably(objects)


def _in_the_beat(
    show: CardTable, utterance: Utterance, state: Checking | CountingDown
) -> list[Event]:
    # In public, whatever else is said after a read-back may be an objection.
    in_public = isinstance(state, Checking) and state.spoken and not show.options.private
    in_order = tuple(card for card in state.answer.shown if card in utterance.cards)
    echoes = bool(in_order) and in_order == tuple(dict.fromkeys(utterance.cards))
    another_card = utterance.probably(hints_at_a_card) and not echoes
    if utterance.probably(objects) or (another_card and in_public):
        show.round.belief = show.round.belief.asking(None, ROW)
        show.enter(Collecting())  # The objection may yet be followed by its correction.
        return []
    if utterance.says(Word.YES) and not utterance.says(Word.TALK):
        return show.confirm(state.answer)
    if utterance.origin is Origin.KEYS and not utterance.says(Word.REPEAT):
        return show.ask(WHOLE_ROW)
    again = utterance.says(Word.REPEAT) or (utterance.says(Word.TALK) and in_public)
    return show.read_back(state.answer) if again else []


def _after_the_reveal(show: CardTable, utterance: Utterance, last: Revealed) -> list[Event]:
    belief, shown = show.round.belief, cards_in(last.answer.shown)
    if (card := belief.leader.claimed) and belief.share(lambda d: d.claimed == card) > CLEAR:
        show.round.belief = belief.only(Draft())
        known = len(shown) == ROW and card in show.code.deck
        return [diagnosis(shown, last.round.belief.talk.named, card, show.code)] if known else []
    pressed = utterance.origin is Origin.KEYS and utterance.says(Word.REVEAL)
    repeats = (pressed or utterance.says(Word.REPEAT)) and not utterance.cards
    return [Reveal(last.answer.shown, last.answer.secret, again=True)] if repeats else []


def _is_past_the_round(show: CardTable, utterance: Utterance) -> bool:
    """A transcript does not wait for an answer, so its next cards may be the next round's."""
    state, belief, heard = show.state, show.round.belief, show.round.heard
    unheard = isinstance(state, Checking) and not state.spoken
    unpaused = isinstance(state, Collecting) and (utterance.t is None or belief.talk.goes_on)
    cards = {*utterance.cards} - {*heard}
    moves_on = utterance.says(Word.NEW_ROUND) or (cards and len(heard) == ROW)
    if not (moves_on and (unheard or unpaused)) or deciding.must_keep_quiet(show):
        return False
    if (found := show.answer or deciding.answer_in_sight(show)) is None:
        return False
    row, is_whole = belief.hear(utterance, show.scene).leader.row, not may_go_on(belief, None)
    changed = row != found.shown and len(row) <= ROW and len({*row} & {*found.shown}) > 1
    if changed and (utterance.probably(objects) or not is_whole):
        return False
    telling = found.secret.card in cards or utterance.probably(is_plain_list) or not row
    return unheard or telling or is_whole
