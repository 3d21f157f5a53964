"""Performing with a Si Stebbins deck: told the bottom card, it knows every other."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from ..cards import Card
from ..events import Event
from ..inputs import Half, Input, Number, Tokens, Utterance, Vocabulary, Word
from ..show.belief import SURE
from .stack import SIZE, Sighting, Stack

RIVAL = 0.05  # The share at which a second reading is worth naming in the question.


class Need(StrEnum):
    BOTTOM = auto()
    REQUEST = auto()
    AGAIN = auto()
    CHOICE = auto()
    IN_RANGE = auto()


@dataclass(frozen=True)
class Prompt(Event):
    need: Need
    choices: tuple[Card | Number, ...] = ()


@dataclass(frozen=True)
class Found(Event):
    sighting: Sighting
    by_card: bool  # The card was named and its place is the news.


class _Unclear(Enum):
    PART = auto()
    SEVERAL = auto()


Request = Card | Number | _Unclear | None


class Stebbins:
    vocabulary = Vocabulary.STEBBINS

    def __init__(self, stack: Stack, bottom: Card | None = None) -> None:
        self.over = False
        self._stack = stack
        self._bottom = bottom
        self._position = 0
        self._last: Event = Prompt(Need.REQUEST, (bottom,)) if bottom else Prompt(Need.BOTTOM)
        self._begun: Tokens = ()  # A rank or "no, sorry" that a pause has interrupted.

    def start(self) -> list[Event]:
        return [self._last]

    def step(self, heard: Input) -> list[Event]:
        if not isinstance(heard, Utterance) or not (event := self._hear(heard)):
            return []
        self._last = event
        return [replace(event, t=heard.t)]

    def _hear(self, utterance: Utterance) -> Event | None:
        begun, self._begun = self._begun, ()
        self.over = utterance.says(Word.STOP)
        if utterance.says(Word.START_OVER) or utterance.says(Word.BOTTOM):
            self._bottom = None
        requests = utterance.weigh(lambda tokens: _request(begun + tokens))
        request, share = next(iter(requests.items()))
        if request is None and share > 0.5:
            return self._command(utterance)
        if request is _Unclear.PART and _ends_in_a_rank(utterance):
            self._begun = (Word.SORRY,) * _corrects(begun) + utterance.readings[0].tokens
            return None
        if isinstance(request, Card | Number) and share >= SURE:
            mends = _corrects(begun + utterance.readings[0].tokens)
            return self._answer(request, mends)
        rivals = [r for r, w in requests.items() if isinstance(r, Card | Number) and w >= RIVAL]
        return Prompt(Need.CHOICE, tuple(rivals[:2])) if len(rivals) > 1 else Prompt(Need.AGAIN)

    def _command(self, utterance: Utterance) -> Event | None:
        if utterance.says(Word.NO) or utterance.says(Word.SORRY):
            self._begun = utterance.readings[0].tokens
        if utterance.says(Word.REPEAT):
            return self._last
        words = (Word.TOP, Word.NEXT, Word.BACK, Word.START_OVER, Word.BOTTOM)
        word = next((word for word in words if utterance.says(word)), None)
        if word is None:
            return None
        if self._bottom is None or (word is Word.BACK and self._position <= 1):
            self._bottom = None
            return Prompt(Need.BOTTOM)
        if word is Word.TOP:
            return self._answer(Number(1))
        return self._answer(Number(self._position + (1 if word is Word.NEXT else -1)))

    def _answer(self, request: Card | Number, mends: bool = False) -> Event:
        if isinstance(request, Card) and (self._bottom is None or (mends and not self._position)):
            self._bottom, self._position = request, 0
            return Prompt(Need.REQUEST, (request,))
        if self._bottom is None:
            return Prompt(Need.BOTTOM)
        if isinstance(request, Card):
            self._position = self._stack.place_of(request, self._bottom)
        elif 1 <= request.value <= SIZE:
            self._position = request.value
        else:
            return Prompt(Need.IN_RANGE, (request,))
        return Found(Sighting(self._stack, self._bottom, self._position), isinstance(request, Card))


def _request(tokens: Tokens) -> Request:
    """Return the one card or number that stands after any corrections."""
    request: Request = None
    correcting, rank = False, None
    for token in tokens:
        if isinstance(token, Half) and token.suit and rank and not token.runs_on:
            token, correcting = Card(rank, token.suit), correcting or request is _Unclear.PART
        if isinstance(token, Card | Number):
            request = token if correcting or request in (None, token) else _Unclear.SEVERAL
        elif isinstance(token, Half) and token.of:
            request = _Unclear.PART
        correcting = token in (Word.NO, Word.SORRY)
        if not correcting:
            rank = token.rank if isinstance(token, Card | Half) else None
    # By itself a lost word asks for nothing, since it may be the echo of the last question.
    return _Unclear.PART if request and Word.LOST in tokens else request


def _ends_in_a_rank(utterance: Utterance) -> bool:
    return any(isinstance(t, Half) and t.rank for t in utterance.readings[0].tokens[-1:])


def _corrects(tokens: Tokens) -> bool:
    return Word.NO in tokens or Word.SORRY in tokens
