"""Second sight: the wording of an innocent question names a card.

A code has parts, and each phrase of a part allows some cards. A signal is one whole phrase from
each part, in order, and its card is the one that they all allow. Nothing is ever guessed from half
a phrase: that only shows that a signal was meant, and is worth asking for again.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from ..cards import DECK, Card
from ..events import Audience, Clearing, Event, Held, Reset, Saying, say
from ..inputs import Button, Deaf, End, Give, Input, Silence, Tap
from ..phases import Phase, Trigger
from ..utterances import Origin, Reading, Sign, Utterance, Vocabulary, Word
from .needs import Key, Need
from .trick import Trick

SECONDS, WORDS = 10.0, 35  # The most that a signal may take.
BREATH = 2.0  # A longer pause is not in the middle of a phrase.
UNRIVALLED = 0.95  # The share that a card needs, among the cards that were heard.
MOST_ATTEMPTS = 20


@dataclass(frozen=True)
class Seen(Event):
    kind = "reveal"
    card: Card
    again: bool = False

    def facts(self) -> dict[str, object]:
        return {"card": self.card} | ({"again": True} if self.again else {})

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("reveal", card=self.card)


@dataclass(frozen=True)
class Clouded(Event):
    """A signal was meant, and did not come through whole."""

    kind = "ask"

    def facts(self) -> dict[str, object]:
        return {"position": None, "reason": "signal"}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("clouded", Audience.PRIVATE)


class Flaw(Enum):
    TALK = auto()  # Too little of a signal to be one.
    UNFINISHED = auto()  # It lacks its last phrase.
    CUT_SHORT = auto()  # It has only a word of its last phrase.
    BROKEN = auto()


@dataclass(frozen=True, slots=True)
class SignalSoFar:
    """What may be one signal, as far as it has been heard."""

    signs: tuple[Sign, ...] = ()
    framed: bool = False  # It has the words that every question of the code has.
    since: float | None = None
    words: int = 0

    def then(self, token: object, t: float | None) -> "SignalSoFar":
        if token is Word.LEAD_IN and self.signs:
            return replace(self, framed=True)
        if not isinstance(token, Sign):
            return self
        if not self.signs or self._is_ended_by(token):
            return SignalSoFar((token,), since=t)
        if not (token.whole or self._whole):  # Only the latest stray word can be of use.
            return SignalSoFar((token,), since=t)
        return self if token in self.signs else replace(self, signs=(*self.signs, token))

    def later(self, t: float | None, words: int) -> "SignalSoFar":
        late = t is not None and self.since is not None and t - self.since > SECONDS
        if late or not self.signs or self.words + words > WORDS:
            return SignalSoFar()
        return replace(self, words=self.words + words)

    @property
    def meaning(self) -> Card | Flaw:
        if not (whole := self._whole):
            return Flaw.TALK
        last, parts = whole[0].of - 1, [sign.part for sign in whole]
        missing = set(range(last + 1)).difference(parts)
        if not missing:
            cards = frozenset.intersection(*(sign.cards for sign in whole))
            sound = len(cards) == 1 and parts == sorted(parts) and not self._opens_twice
            return next(iter(cards)) if sound else Flaw.BROKEN
        traced = missing <= {sign.part for sign in self.signs if self._is_in_place(sign)}
        if len(missing) > 1:
            meant = traced and self.framed
        else:
            meant = traced or self.framed or (0 in parts and len(parts) > 1)
        if not meant:
            return Flaw.TALK
        return Flaw.BROKEN if last in parts else Flaw.CUT_SHORT if traced else Flaw.UNFINISHED

    @property
    def is_over(self) -> bool:
        return isinstance(self.meaning, Card) or self.meaning is Flaw.BROKEN

    @property
    def _whole(self) -> list[Sign]:
        return [sign for sign in self.signs if sign.whole]

    @property
    def _opens_twice(self) -> bool:
        """The opening phrase may have been only talk, and the true one misheard after it."""
        first, *others = (s for s in self.signs if s.part == 0 and self._is_in_place(s))
        return any(not first.cards & other.cards for other in others)

    def _is_in_place(self, trace: Sign) -> bool:
        parts = [sign.part for sign in self.signs if sign.whole or sign == trace]
        return parts == sorted(parts)

    def _is_ended_by(self, sign: Sign) -> bool:
        return sign.whole and (sign.part == 0 or (self.is_over and sign.part < sign.of - 1))


def _followed(attempt: SignalSoFar, reading: Reading, t: float | None) -> SignalSoFar:
    """Return the last attempt that these words bring to an end, or else the one in hand."""
    ended = None
    for index, token in enumerate(reading.tokens):
        words = sum(word[0].isalnum() for word in reading.words_of(index))
        attempt = attempt.later(t, words).then(token, t)
        ended = attempt if attempt.is_over else ended
    return ended or attempt


class SecondSight(Trick):
    vocabulary = Vocabulary.SIGNALS

    def __init__(self) -> None:
        super().__init__()
        self._card: Card | None = None  # Held, or revealed with no talk since.
        self._attempts = {SignalSoFar(): 1.0}
        self._ask_at: float | None = None  # When to give up on a signal that lacks its end.

    @property
    def waiting(self) -> Held | None:
        return Held((self._card,)) if self._card and self.phase is Phase.HOLDING else None

    def reveal(self) -> list[Event]:
        assert self._card
        self.advance(Trigger.RELEASE)
        return self._stamped([Seen(self._card)])

    def repertory(self) -> Iterator[Event]:
        yield from (*map(Seen, DECK), Clouded(), Held(), Reset(Clearing.START_OVER))

    def needs(self) -> tuple[Need, ...]:
        return (Need("shown", (Key.CARD,), wanted=True),)

    def give(self, given: Give) -> list[Event]:
        (card,) = given.values
        assert isinstance(card, Card)
        self.now = given.t
        return self._hold(card)

    def wake(self, t: float | None) -> list[Event]:
        self._listen_afresh()
        return super().wake(t)

    def overhears(self, utterance: Utterance) -> bool:
        self._forget_after_talk(utterance)
        return bool(self._card) and utterance.says(Word.REPEAT)

    def minds(self, utterance: Utterance) -> bool:
        """No signal is said by chance, so a new one is a correction."""
        return True

    def step(self, heard: Input) -> list[Event]:
        match heard:
            case Utterance():
                self.now = heard.t
                return self._stamped(self._hear(heard))
            case Tap(Button.UNDO | Button.START_OVER):
                self.now = heard.t
                return self._stamped(self._take_back())
            case Silence(t) | End(t) if self._ask_at is not None:
                if isinstance(heard, End) or heard.t >= self._ask_at:
                    self.now = t
                    return self._stamped(self._ask())
            case Deaf():
                self._ask_at = None
        return []

    def _hear(self, utterance: Utterance) -> list[Event]:
        self._forget_after_talk(utterance)
        if self._card and self.phase is not Phase.HOLDING and utterance.says(Word.REPEAT):
            return [Seen(self._card, again=True)]
        events: list[Event] = []
        for word in filter(utterance.says, (Word.UNDO, Word.START_OVER)):
            events, utterance = events + self._take_back(), utterance.after_last(word)
        attempts: dict[SignalSoFar, float] = defaultdict(float)
        for attempt, weight in self._attempts.items():
            for reading in utterance.readings:
                attempts[_followed(attempt, reading, utterance.t)] += weight * reading.weight
        return events + self._judge(attempts, utterance)

    def _judge(self, attempts: dict[SignalSoFar, float], utterance: Utterance) -> list[Event]:
        shares: dict[Card | Flaw, float] = defaultdict(float)
        for attempt, weight in attempts.items():
            shares[attempt.meaning] += weight
        cards = {card: share for card, share in shares.items() if isinstance(card, Card)}
        heard = sum(cards.values())
        for card, share in cards.items():
            if share > 0.5 and share >= UNRIVALLED * heard:
                return self._hold(card)
        cut_short = heard + shares[Flaw.BROKEN] + shares[Flaw.CUT_SHORT] > 0.5
        written = utterance.origin is not Origin.VOICE and not utterance.goes_on
        if heard + shares[Flaw.BROKEN] > 0.5 or (cut_short and written):
            return self._ask()
        self._keep(attempts)
        now = math.inf if utterance.t is None else utterance.t
        if shares[Flaw.TALK] < 0.5:  # The rest may yet come, after a pause for effect.
            self._ask_at = now + (BREATH if cut_short else SECONDS / 2)
        return []

    def _keep(self, attempts: dict[SignalSoFar, float]) -> None:
        kept: dict[SignalSoFar, float] = defaultdict(float)
        for attempt in sorted(attempts, key=attempts.__getitem__, reverse=True)[:MOST_ATTEMPTS]:
            kept[SignalSoFar() if attempt.is_over else attempt] += attempts[attempt]
        total = sum(kept.values())
        self._attempts = {attempt: weight / total for attempt, weight in kept.items()}
        self._ask_at = None

    def _listen_afresh(self) -> None:
        self._attempts = {SignalSoFar(): 1.0}
        self._ask_at = None

    def _forget_after_talk(self, utterance: Utterance) -> None:
        if self.phase is not Phase.HOLDING and utterance.says(Word.TALK):
            self._card = None

    def _clear(self) -> None:
        self._listen_afresh()
        self._card = None
        self.advance(Trigger.CLEAR)

    def _hold(self, card: Card) -> list[Event]:
        self._clear()
        self._card = card
        self.advance(Trigger.ANSWER)
        return []

    def _ask(self) -> list[Event]:
        """A card that is being held goes too, since this signal may have been its correction."""
        self._clear()
        return [Clouded()]

    def _take_back(self) -> list[Event]:
        self._listen_afresh()
        if self.phase is not Phase.HOLDING:
            return []
        self._clear()
        return [Reset(Clearing.START_OVER)]
