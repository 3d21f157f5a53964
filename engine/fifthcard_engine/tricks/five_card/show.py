"""The five-card show: what speech and the passing of time do to a round."""

from dataclasses import replace

from ...codes import ROW, Code
from ...entry import RESTARTS, SILENCES, Belief, Draft, is_plain_list, objects
from ...events import Clearing, Event, Reset
from ...inputs import (
    CodeChange,
    Deaf,
    End,
    Hurry,
    Input,
    Origin,
    Silence,
    Tap,
    Tick,
    Utterance,
    Word,
    cards_in,
    hints_at_a_card,
    is_murmur,
)
from . import pad
from .events import Ask, Doubt, Reveal
from .misses import diagnosis
from .options import (
    BEAT,
    BREATH,
    LONGEST_CHAT,
    REVEAL_LASTS,
    STALL,
    UNSPOKEN,
    ReadingBack,
    ShowOptions,
)
from .phases import Asking, Checking, CountingDown, Holding, Listening, Revealed, Stopped
from .table import WHOLE_ROW, CardTable
from .verdict import CLEAR, Answer, Question, may_go_on, unplayable_place, verdict

GARBLED = 0.1  # The share at which something like a row was read, though no card is likely.


class Show(CardTable):
    """Hears rows of four cards and finds the fifth, round after round."""

    def __init__(self, code: Code, options: ShowOptions) -> None:
        super().__init__(code, options)
        self._unread: list[Input] = []

    def unread(self) -> list[Input]:
        unread, self._unread = self._unread, []
        return unread

    def overhears(self, utterance: Utterance) -> bool:
        if not self.on_table:
            return False
        pause = None if utterance.t is None else self.clock.pause
        belief = self.round.belief.hear(utterance, self.scene, pause)
        repeats = utterance.says(Word.REPEAT) and belief.talk.last
        if repeats or belief.leader.row or belief.leader.claimed:
            return True
        self.clock.heard(utterance.t)
        self.round.belief = belief
        return False

    def step(self, heard: Input) -> list[Event]:
        if isinstance(heard, Silence | Tick):
            return self._wait(heard)
        self.now = heard.t
        events: list[Event] = []
        match heard:
            case Utterance():
                events = self._hear(heard)
            case Tap():
                events = pad.tapped(self, heard)
            case Deaf(t):
                self.clock.deaf(t, self.options.forget_after)
                if isinstance(self.state, Checking):  # Its beat starts when it has been said.
                    self.enter(replace(self.state, spoken=True))
            case CodeChange():
                events = self._change_code(heard.code)
            case End() | Hurry():
                events = self._hurry(heard)
        return self._stamped(events)

    def _change_code(self, code: Code) -> list[Event]:
        self.code = code
        if self.round.tapped:
            return pad.reconsider(self)
        if self.answer:
            self.enter(Listening())
        return self._consider(BREATH)

    # Deciding.

    def _consider(self, waited: float) -> list[Event]:
        """Answer, read back or ask, if the belief is ready for one after so long a silence."""
        current, options = self.round, self.options
        if not isinstance(self.state, Listening | Holding):
            return []
        belief = current.belief.finished() if waited >= STALL else current.belief
        found, waits = verdict(belief, self.code), options.held and not current.released
        if isinstance(found, Answer) and belief.repeats_the_last_row:
            return self.begin(belief.only(Draft()))
        # A held answer is judged again at its release, so it need not wait for a further card.
        ready = waited >= STALL or not may_go_on(belief, found)
        enough = isinstance(found, Answer) and self._is_enough(found) and (ready or waits)
        if isinstance(found, Answer) and (enough or self._must_keep_quiet):
            self.state = Holding(found)
            return current.tell(found.shown)
        self.state = Listening() if isinstance(self.state, Holding) else self.state
        if found is None or self._must_keep_quiet or not ready:
            return []
        if not (isinstance(found, Answer) and found.sure) and waited < (STALL if waits else BREATH):
            return []
        return self.read_back(found) if isinstance(found, Answer) else self.ask(found)

    def _insist(self) -> list[Event]:
        """The reader has finished, so even an unlikely full row is worth reading back."""
        current = self.round
        whole = current.belief.if_whole(ROW) if len(current.heard) < ROW else None
        return (self._count_on(whole) if whole else []) + self._consider(STALL)

    def _count_on(self, belief: Belief) -> list[Event]:
        """A row that is thought full only because the reader has stopped is read back."""
        if len(self.round.heard) < ROW == len(belief.places(ROW)):
            self.round.checked = ()
        return self.round.believe(belief)

    def _is_enough(self, answer: Answer) -> bool:
        """Tell whether an answer may be given without a read-back."""
        wanted, checked = self.options.read_back, self.round.checked
        unchecked = checked is None and wanted is ReadingBack.DOUBT
        return wanted is ReadingBack.NEVER or (
            answer.sure and (unchecked or checked == answer.shown)
        )

    @property
    def _must_keep_quiet(self) -> bool:
        """While spectators guess, any word would spoil the moment."""
        return self.options.held and not (self.round.released or self.options.private)

    def _report(self) -> list[Event]:
        """Say how far the row has got."""
        if position := unplayable_place(heard := self.round.own, self.code):
            return self.ask(Question(position, Doubt.JOKER))
        if len(heard) == ROW:
            return self.ask(WHOLE_ROW)
        self.round.belief = self.round.belief.reminded()
        return [Ask(None, Doubt.UNFINISHED, heard)] if heard else []

    # Hearing.

    def _hear(self, utterance: Utterance) -> list[Event]:
        state, current = self.state, self.round
        if isinstance(state, CountingDown) and not utterance.probably(objects):
            return []  # The pad is used in a din, and people read out the cards that they tap.
        if self._is_past_the_round(utterance):
            self._unread = [Hurry(self.now), utterance]
            return self._hurry(Hurry(self.now))
        events = self.start_over() if utterance.says(*RESTARTS) else []
        if not events and isinstance(state, Asking) and self._is_no_reply(utterance, state):
            events = self.begin(current.belief.abandoned())
        state, current, before = self.state, self.round, self.round.belief

        reveal_is_over = self.clock.t - (current.began or 0.0) >= REVEAL_LASTS
        typed = utterance.origin is Origin.KEYS
        pause = self.clock.heard(None if typed else utterance.t)
        scene = self.scene._replace(asleep=False) if typed else self.scene
        belief = before.hear(utterance, scene, pause)
        if pause is None or reveal_is_over:
            belief = belief.or_read_again(utterance)
        events += current.take(utterance, belief, isinstance(state, Holding))
        current.released |= utterance.says(Word.REVEAL) and not isinstance(state, Listening)

        if (last := self.on_table) and not current.heard:
            return events + self._after_the_reveal(utterance, last)
        if isinstance(state, Checking | CountingDown):
            return events + self._in_the_beat(utterance, state, before)
        if isinstance(state, Asking) and belief.leader.asked:
            talked_over = state.talked_over or utterance.says(Word.TALK)
            current.released &= not utterance.says(Word.TALK) or utterance.says(Word.REVEAL)
            self.state = Asking(state.question, state.repeated and not utterance.cards, talked_over)
            self._talked(utterance)
            return [*events, state.question] if utterance.says(Word.REPEAT, Word.REVEAL) else events
        if isinstance(state, Asking) and state.question.position:
            surprising = not before.expects(utterance) and state.question.reason is not Doubt.JOKER
            current.checked = () if surprising or state.talked_over else current.checked
        changed = belief.leader.row != before.leader.row
        if changed or not isinstance(state, Listening | Stopped):
            self.state = state if isinstance(state, Holding) else Listening()
        elif utterance.cards and isinstance(state, Listening):
            self.state = Listening()
        return events + self._respond(utterance)

    def _respond(self, utterance: Utterance) -> list[Event]:
        self._talked(utterance)
        if utterance.says(Word.REVEAL):
            if isinstance(self.state, Stopped) and self.state.answer:
                return self.confirm(self.state.answer)
            self.round.released = True
            events = self._insist()
            self.round.released = not isinstance(self.state, Listening)
            return events if self.round.released else events + self._report()
        if utterance.says(Word.REPEAT) and not (self.answer or self._must_keep_quiet):
            return self._consider(STALL) or ([] if self.answer else self._report())
        if self.round.belief.talk.seconds > max(LONGEST_CHAT, self.options.forget_after):
            return self._forget()
        if utterance.goes_on:
            return []
        untimed = utterance.t is None or utterance.origin is Origin.KEYS
        return self._consider(BREATH if untimed else 0.0)

    def _talked(self, utterance: Utterance) -> None:
        """Words put off whatever the show was about to say. A crowd's murmur does not."""
        if not utterance.probably(is_murmur) or self.clock.since is None:
            self.clock.restart(self.now)

    def _is_no_reply(self, utterance: Utterance, state: Asking) -> bool:
        """Once talk has moved on from a question, a card that does not fit begins another row."""
        strange = bool(utterance.cards) and not self.round.belief.expects(utterance)
        about_a_place = state.question.position and state.question.reason is not Doubt.JOKER
        talks = state.talked_over or state.repeated or utterance.says(Word.TALK)
        moved_on = talks and not utterance.probably(objects)
        return bool(about_a_place and strange and moved_on and not self.round.tapped)

    def _after_the_reveal(self, utterance: Utterance, last: Revealed) -> list[Event]:
        self._talked(utterance)
        belief, shown = self.round.belief, cards_in(last.answer.shown)
        if (card := belief.leader.claimed) and belief.share(lambda d: d.claimed == card) > CLEAR:
            self.round.belief = belief.only(Draft())
            named, known = (
                last.round.belief.talk.named,
                len(shown) == ROW and card in self.code.deck,
            )
            return [diagnosis(shown, named, card, self.code)] if known else []
        pressed = utterance.origin is Origin.KEYS and utterance.says(Word.REVEAL)
        if (pressed or utterance.says(Word.REPEAT)) and not utterance.cards:
            return [Reveal(last.answer.shown, last.answer.secret, again=True)]
        return []

    def _in_the_beat(
        self, utterance: Utterance, state: Checking | CountingDown, before: Belief
    ) -> list[Event]:
        current, answer = self.round, state.answer
        heard_it = isinstance(state, CountingDown) or state.spoken
        if current.belief.leader.row not in (answer.shown, before.leader.row):
            self.state = Listening()
            return self._respond(utterance)
        new_card = utterance.probably(hints_at_a_card) and not (
            utterance.cards and {*utterance.cards} <= {*answer.shown}
        )
        if utterance.probably(objects) or (new_card and heard_it and not self.options.private):
            current.belief = current.belief.asking(None, ROW)
            self.enter(Listening())  # The objection may yet be followed by its correction.
            return []
        if utterance.says(Word.YES) and not utterance.says(Word.TALK):
            return self.confirm(answer)
        if utterance.origin is Origin.KEYS and not utterance.says(Word.REPEAT):
            return self.ask(WHOLE_ROW)
        # In public, words that it does not know may be an objection, so it gives another chance.
        unknown = utterance.says(Word.TALK) and heard_it and not self.options.private
        return self.read_back(answer) if unknown or utterance.says(Word.REPEAT) else []

    def _is_past_the_round(self, utterance: Utterance) -> bool:
        """A transcript does not wait for an answer, so its next cards may be the next round's."""
        state, current = self.state, self.round
        unheard = isinstance(state, Checking) and not state.spoken
        unpaused = utterance.t is None or current.belief.talk.goes_on
        if not (unheard or (isinstance(state, Listening) and unpaused)) or self._must_keep_quiet:
            return False
        cards, belief = {*utterance.cards} - {*current.heard}, current.belief
        if not (utterance.says(Word.NEW_ROUND) or (cards and len(current.heard) == ROW)):
            return False
        if (found := self.answer or self._answer_in_sight()) is None:
            return False
        row, is_whole = belief.hear(utterance, self.scene).leader.row, not may_go_on(belief, None)
        changed = row != found.shown and len(row) <= ROW and len({*row} & {*found.shown}) > 1
        if changed and (utterance.probably(objects) or not is_whole):
            return False
        telling = found.secret.card in cards or utterance.probably(is_plain_list) or not row
        return unheard or telling or is_whole

    # Time.

    def _wait(self, heard: Silence | Tick) -> list[Event]:
        """Act on each wait that has run out. An event carries the time at which that was."""
        state = self.state
        if isinstance(state, CountingDown) and state.due is not None and state.due <= heard.t:
            self.now = state.due
            return self._stamped(self.confirm(state.answer))
        if isinstance(heard, Tick):
            return []
        self.clock.silent(heard.t)
        events: list[Event] = []
        while due := self.clock.next_due(self._waits()):
            waited, self.now = due
            events += self._stamped(self._after_silence(waited))
            if isinstance(self.state, Holding) and self.state != state:
                self._unread = [heard]  # The answer goes out before any more time passes.
                break
        return events

    def _waits(self) -> tuple[float, ...]:
        remind, forget = self.options.remind_after, self.options.forget_after
        match self.state:
            case Checking(_, spoken):
                return (BEAT if spoken else BEAT + UNSPOKEN,)
            case Asking():
                return remind, forget
            case Listening() | Holding() | Revealed():
                return BREATH, *SILENCES, remind, forget
        return ()

    def _after_silence(self, waited: float) -> list[Event]:
        state, current = self.state, self.round
        if isinstance(state, Checking):
            return self.confirm(state.answer)
        if waited == self.options.forget_after:
            return self._forget()
        if isinstance(state, Asking):
            self.state = replace(state, repeated=True)
            return [] if state.repeated else [state.question]
        events: list[Event] = []
        if waited in SILENCES:
            events = self._count_on(current.belief.after_silence(waited, self.scene))
        if isinstance(state, Revealed) and current.heard:
            self.state = Listening()
        events += self._consider(waited)
        if isinstance(self.state, Listening) and self._is_due_a_reminder(waited):
            self.state = Listening(reminded=True)
            events += self._report()
        return events

    def _is_due_a_reminder(self, waited: float) -> bool:
        heard = self.round.own
        if len(heard) == ROW:
            return waited >= STALL and not self._must_keep_quiet
        # One card alone may be only talk, and is not worth a word.
        belief = self.round.belief
        named = {card for card in belief.talk.named if not belief.recaps((card,))}
        several = belief.share(lambda draft: len(draft.row) > 1) > CLEAR or len(named) >= ROW - 1
        unreminded = self.state == Listening() and not self.round.tapped
        return waited == self.options.remind_after and several and unreminded

    def _forget(self) -> list[Event]:
        current, heard = self.round, self.round.own
        if current.tapped or (len(heard) == ROW and self.options.held and not current.released):
            return []
        if self.on_table:
            current.belief = current.belief.only(Draft())
            return []
        dropped = self.begin(current.belief.only(Draft()))
        self.clock.restart(None)
        return [Reset(Clearing.TIMEOUT, heard)] if heard or self.options.cued else dropped

    def _waited_out(self, belief: Belief) -> Belief:
        for seconds in SILENCES:
            if seconds > self.clock.rung:
                belief = belief.after_silence(seconds, self.scene)
        return belief

    def _answer_in_sight(self) -> Answer | None:
        """Return the answer that it would come to, if nothing more were said."""
        belief = self._waited_out(self.round.belief)
        if len(belief.places(ROW)) < ROW:
            belief = belief.if_whole(ROW) or belief
        found = verdict(belief.finished(), self.code)
        return found if isinstance(found, Answer) and not belief.repeats_the_last_row else None

    def _hurry(self, heard: End | Hurry) -> list[Event]:
        state, current, ends = self.state, self.round, isinstance(heard, End)
        if isinstance(state, Checking) or (isinstance(state, CountingDown) and not ends):
            return self.confirm(state.answer)
        if not isinstance(state, Listening | Revealed):
            return []
        if not (self._answer_in_sight() or (ends and isinstance(state, Listening))):
            return []
        belief, self.state = self._waited_out(current.belief), Listening()
        events = self._count_on(belief) + self._insist()
        if not isinstance(self.state, Listening):
            self._unread.insert(0, heard)
            return events
        if self._must_keep_quiet and len(current.heard) == ROW:
            return events
        garbled = belief.share(lambda draft: draft.row and not belief.recaps(draft.row)) > GARBLED
        return events + (self._report() or (self.ask(WHOLE_ROW) if garbled else []))
