"""The show's state machine: when to listen, ask, hold and reveal."""

from dataclasses import dataclass, replace

from ..cards import Card, Slot
from ..cheney import ROW
from ..convention import Convention
from ..events import Awake, Clearing, Event, Held, Reset, Reveal, Skip
from ..inputs import (
    Agreement,
    Deaf,
    End,
    Input,
    Origin,
    Reading,
    Silence,
    Tokens,
    Utterance,
    Vocabulary,
    Word,
    names_a_card,
)
from .aftermath import ECHO_WITHIN, Aftermath, amends, ignored
from .belief import Answer, Belief, Question
from .draft import given_up
from .round import Round, Timer

ASK_AFTER = 0.6  # A spoken row in doubt may yet be corrected unasked.
GIVE_UP_AFTER = 3.0  # The longest pause inside the last card, or inside a correction of it.


@dataclass(frozen=True, slots=True)
class Stagecraft:
    remind_after: float = 8.0
    forget_after: float = 30.0
    cued: bool = False
    held: bool = False


class Show:
    """Hears rows of four cards and reveals the fifth, round after round."""

    over = False
    vocabulary = Vocabulary.SHOW

    def __init__(self, convention: Convention, stagecraft: Stagecraft | None = None) -> None:
        self.convention = convention
        self._stagecraft = stagecraft or Stagecraft()
        self._round = Round()
        self._aftermath: Aftermath | None = None
        self._now: float | None = None  # When the last thing happened.
        self._listened_until = 0.0

    def places(self) -> list[tuple[Slot, float]]:
        """Return the row so far, with how sure each place is."""
        return self._round.belief.places()

    def reported(self) -> tuple[Card | None, ...]:
        """Return the row as `card` events have told it, without the doubts."""
        return self._round.told

    def start(self) -> list[Event]:
        return []

    def step(self, heard: Input) -> list[Event]:
        elapsed = max(0.0, (heard.t or 0.0) - self._listened_until)
        self._listened_until += elapsed
        if isinstance(heard, Silence):
            return self._wait(heard.t)
        self._now = heard.t
        events: list[Event] = []
        match heard:
            case Utterance():
                events = self._hear(heard)
            case Deaf():
                self._postpone(elapsed)
            case Agreement(convention):
                self.convention, self._round.holding = convention, None
                events = self._decide(self._round.belief)
            case End():
                events = self._end()
        return [replace(event, t=heard.t) for event in events]

    def _hear(self, utterance: Utterance) -> list[Event]:
        events: list[Event] = []
        if utterance.says(Word.CUE) and not self._round.holding:
            events, utterance = [*self._round.tell(()), Awake()], _after_cue(utterance)
            self._begin_round(awake=True)
        if (last := self._aftermath) and not self._round.heard:
            if (reply := last.reply(utterance, self.convention)) is not None:
                return reply
            if row := last.corrected_by(utterance):
                self._begin_round(awake=True)
                self._round.belief, self._round.reopened = Belief.sure_of(row), True
                self._round.tell(row.row)

        state, typed = self._round, utterance.origin is Origin.KEYS
        if self._stagecraft.cued and not (state.awake or typed):
            return ignored(utterance, Skip.ASLEEP)
        if state.holding and not (typed or utterance.probably(amends)):
            events += ignored(utterance, Skip.HOLDING)
            return events + (self._reveal(state.holding) if utterance.says(Word.REVEAL) else [])
        if utterance.says(Word.START_OVER):
            events.append(Reset(Clearing.START_OVER))
            self._begin_round(awake=state.awake)
        events += self._round.take(utterance)
        self._wind_timers(utterance)
        return events + self._respond(utterance)

    def _begin_round(self, awake: bool) -> None:
        self._round, self._aftermath = Round(awake=awake), None
        if awake:
            self._set(Timer.FORGET, self._stagecraft.forget_after)

    def _respond(self, utterance: Utterance) -> list[Event]:
        state, wanted = self._round, utterance.says(Word.REVEAL)
        can_wait = utterance.origin is Origin.VOICE and not wanted
        verdict = state.belief.verdict(self.convention, can_wait and state.halting)
        state.released |= wanted and verdict is not None
        if isinstance(verdict, Answer):
            return [] if can_wait and state.may_restart else self._conclude(verdict)
        state.holding = None
        if verdict and not can_wait:
            return self._ask(verdict)
        if state.heard and (wanted or utterance.says(Word.REPEAT)):
            return [state.status()]
        return []

    def _decide(self, belief: Belief, may_go_on: bool = False) -> list[Event]:
        verdict = belief.verdict(self.convention, may_go_on)
        if verdict is None:
            return []
        self._round.belief = belief
        return self._conclude(verdict) if isinstance(verdict, Answer) else self._ask(verdict)

    def _conclude(self, answer: Answer) -> list[Event]:
        state = self._round
        events = state.tell(answer.shown)
        if state.released or state.reopened or not self._stagecraft.held:
            return events + self._reveal(answer)
        if state.holding != answer:
            events.append(Held(answer.shown))
        state.holding, state.belief = answer, Belief.sure_of(answer.draft)
        state.timers, state.stalls = {}, set()
        return events

    def _reveal(self, answer: Answer) -> list[Event]:
        reveal = Reveal(*answer, again=self._round.reopened)
        self._round, self._aftermath = Round(), Aftermath(answer, self._now)
        return [reveal]

    def _ask(self, question: Question) -> list[Event]:
        self._round.timers.clear()
        self._set(Timer.REMIND, self._stagecraft.remind_after)
        self._set(Timer.FORGET, self._stagecraft.forget_after)
        return [self._round.ask(question)]

    def _end(self) -> list[Event]:
        state = self._round
        if state.holding or state.belief.leader.asked or state.belief.leader.afresh:
            return []
        state.belief = state.belief.map(given_up)
        begun = state.heard or state.belief.leader.wary  # It may have been a garbled row.
        return self._decide(state.belief) or ([state.status()] if begun else [])

    def _set(self, timer: Timer, delay: float) -> None:
        if self._now is not None:
            self._round.timers[timer] = round(self._now + delay, 3)

    def _wind_timers(self, utterance: Utterance) -> None:
        state, stagecraft = self._round, self._stagecraft
        if state.belief == Belief():
            return
        named = utterance.probably(names_a_card)
        state.awake |= stagecraft.cued
        if named or Timer.FORGET not in state.timers:
            self._set(Timer.FORGET, stagecraft.forget_after)
        if named or (Timer.REMIND in state.timers and utterance.says(Word.TALK)):
            self._set(Timer.REMIND, stagecraft.remind_after)
        for timer, delay in ((Timer.ASK, ASK_AFTER), (Timer.GIVE_UP, GIVE_UP_AFTER)):
            # A crowd's murmur must not put a question off for ever.
            if timer not in state.timers or not utterance.probably(_only_talk):
                self._set(timer, delay)

    def _wait(self, until: float) -> list[Event]:
        """Run the timers that fall due. Each event carries the time at which it fell due."""
        events: list[Event] = []
        while due := [(t, timer) for timer, t in self._round.timers.items() if t <= until]:
            t, timer = min(due, key=lambda each: each[0])
            del self._round.timers[timer]
            self._now = max(t, self._now or 0.0)
            events += [replace(event, t=self._now) for event in self._ring(timer)]
        return events

    def _ring(self, timer: Timer) -> list[Event]:
        state = self._round
        match timer:
            case Timer.ASK:
                return [] if state.may_restart else self._decide(state.belief, state.halting)
            case Timer.GIVE_UP:
                state.stall()
                return self._decide(state.belief.map(given_up))
            case Timer.REMIND if len(state.heard) == ROW and Timer.GIVE_UP in state.timers:
                return []  # A full row is about to be decided.
            case Timer.REMIND:
                return [state.status()] if len(state.heard) > 1 else []
            case Timer.FORGET:
                self._round = Round()
                return [Reset(Clearing.TIMEOUT, state.heard)] if state.heard or state.awake else []

    def _postpone(self, deaf: float) -> None:
        """Time spent deaf does not count against the performer, until the cards would be stale."""
        delay, timers = min(deaf, self._stagecraft.forget_after), self._round.timers
        timers.update({timer: round(t + delay, 3) for timer, t in timers.items()})
        if self._aftermath and self._aftermath.at is not None:
            self._aftermath.at += min(deaf, ECHO_WITHIN)


def _only_talk(tokens: Tokens) -> bool:
    return all(token in (Word.TALK, Word.NOISE, Word.GAP) for token in tokens)


def _after_cue(utterance: Utterance) -> Utterance:
    def tail(tokens: Tokens) -> Tokens:
        return tokens[len(tokens) - tokens[::-1].index(Word.CUE) :]

    cued = [reading for reading in utterance.readings if Word.CUE in reading.tokens]
    total = sum(weight for _, weight in cued)
    return replace(utterance, readings=tuple(Reading(tail(t), w / total) for t, w in cued))
