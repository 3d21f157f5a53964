"""Hearing an answer. Cards go through `entry`, so a correction means what it does in the show."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto

from ..cards import Card, Part, options
from ..codes import Code, Coin, Slip, deck_of
from ..entry import Belief, Scene, last_number
from ..skills import Task
from ..tricks.second_sight import Clouded, SecondSight
from ..utterances import Fragment, Number, Origin, Reading, Sign, Tokens, Utterance, Word, cards_in
from .problems import FROM_THE_HAND, Mark, Problem, Reply
from .sight import CodedQuestion

SURELY_WRONG = 0.9  # A mistake is scored only when it cannot well have been a mishearing.
SIDES = {Word.HEADS: Coin.HEADS, Word.TAILS: Coin.TAILS}


class Uncaught(StrEnum):
    UNHEARD = auto()
    NOT_IN_HAND = auto()
    UNFINISHED = auto()


class Replying:
    """One try at a problem, which may take several breaths."""

    def __init__(self, problem: Problem, code: Code) -> None:
        self._problem, self._code = problem, code
        self._belief = Belief()
        self._coins: dict[Coin | None, float] = {None: 1.0}

    @property
    def begun(self) -> bool:
        return self._has_cards or self._has_coin

    def hear(self, utterance: Utterance) -> Mark | Uncaught | None:
        """Return None while the answer is under way, or if this was only the room's murmur."""
        if not self._problem.cards_wanted:
            numbers = utterance.weigh(last_number)
            replies = {Reply(number=n): weight for n, weight in numbers.items() if n is not None}
            return self._marked(replies) if sum(replies.values()) > 0.5 else _nothing(utterance)
        if utterance.says(*SIDES):
            self._coins = utterance.weigh(_last_side)
        wanted = self._problem.cards_wanted
        scene = Scene(wanted, deck_of(self._code), cued=True, answering=True)
        self._belief = self._belief.hear(_edited(utterance, self._as_meant), scene)
        if not self._has_cards:
            self._belief = Belief()
            waits = utterance.says(Word.UNDO, Word.START_OVER, *SIDES)
            return None if waits else _nothing(utterance)
        if self._belief.share(lambda draft: draft.open or len(draft.row) < wanted) > 0.5:
            return None
        if self._problem.answer.coin and not self._has_coin:
            return None
        return self._marked(self._replies())

    @property
    def _has_cards(self) -> bool:
        return self._belief.share(lambda draft: draft.row) >= 0.5

    @property
    def _has_coin(self) -> bool:
        return self._coins.get(None, 0.0) < 0.5

    def _replies(self) -> dict[Reply, float]:
        replies: dict[Reply, float] = defaultdict(float)
        for draft, weight in self._belief.drafts:
            cards = cards_in(draft.row) if len(draft.row) == self._problem.cards_wanted else ()
            for coin, share in self._coins.items():
                replies[Reply(cards, coin=coin)] += weight * share
        return replies

    def _marked(self, replies: dict[Reply, float]) -> Mark | Uncaught:
        marks: dict[Mark, float] = defaultdict(float)
        for reply, weight in replies.items():
            if mark := self._problem.mark(reply, self._code):
                marks[mark] += weight
        right = {mark: weight for mark, weight in marks.items() if mark.slip is None}
        if sum(right.values()) > sum(marks.values()) / 2:
            return max(right, key=right.__getitem__)
        if sum(marks.values()) - sum(right.values()) >= SURELY_WRONG:
            return max(marks, key=marks.__getitem__)
        strangers = self._problem.task in FROM_THE_HAND and not marks
        return Uncaught.NOT_IN_HAND if strangers else Uncaught.UNHEARD

    def _as_meant(self, tokens: Tokens) -> Tokens:
        """Leave out what is not part of the cards, and fill in what goes without saying."""
        problem = self._problem
        tokens = tuple(token for token in tokens if token not in SIDES)
        if len(halves := [t for t in tokens if isinstance(t, Card | Part | Fragment)]) == 1:
            return tokens if Word.NOT in tokens else self._filled_in(halves[0]) or tokens
        if problem.cards_wanted == 1 and problem.task not in FROM_THE_HAND:
            # The cards of the question may be repeated on the way to an answer.
            return tuple(token for token in tokens if token not in problem.cards)
        return tokens

    def _filled_in(self, said: Card | Part | Fragment) -> Tokens:
        """Read "the spades" as a pair, and "the jack" as a card where the question has the suit."""
        problem = self._problem
        if not isinstance(said, Fragment) or said.broken or self.begun:
            return ()
        fitting = tuple(card for card in problem.cards if card in options(said.part))
        match problem.task:
            case Task.AHEAD if said.part.rank:
                return (Card(said.part.rank, problem.cards[0].suit),)
            case Task.HIDE if said.part.rank and len(fitting) == 1:
                return fitting
            case Task.PAIR if said.part.suit and len(fitting) > 1:
                return fitting[:2]
        return ()


class Signalling:
    """One try at a signal or a phrase. A whole signal is heard by the trick itself."""

    def __init__(self, asking: CodedQuestion) -> None:
        self._asking, self._trick = asking, SecondSight()
        self.begun = False

    def hear(self, utterance: Utterance) -> Mark | Uncaught | None:
        if self._asking.part is not None:
            cards, share = next(iter(utterance.weigh(self._allowed).items()))
            sure = share > (0.5 if self._asking.card in cards else SURELY_WRONG)
            return self._marked(cards) if cards and sure else _nothing(utterance)
        if any(isinstance(event, Clouded) for event in self._trick.step(utterance)):
            return Uncaught.UNFINISHED
        if held := self._trick.waiting:
            return self._marked(frozenset(cards_in(held.shown)))
        self.begun |= utterance.probably(has_a_phrase)
        return None if self.begun else _nothing(utterance)

    def _allowed(self, tokens: Tokens) -> frozenset[Card]:
        """Return the cards of the last phrase that fits the blank."""
        signs = (each for each in reversed(tokens) if isinstance(each, Sign) and each.whole)
        return next((each.cards for each in signs if each.part == self._asking.part), frozenset())

    def _marked(self, cards: frozenset[Card]) -> Mark:
        if self._asking.card in cards:
            return Mark(None, self._asking)
        return Mark(Slip.SIGNAL, replace(self._asking, mistaken=cards))


def has_a_phrase(tokens: Tokens) -> bool:
    return any(isinstance(token, Sign) and token.whole for token in tokens)


def _nothing(utterance: Utterance) -> Uncaught | None:
    murmur = utterance.origin is Origin.VOICE and not utterance.probably(sounds_like_a_try)
    return None if murmur else Uncaught.UNHEARD


def sounds_like_a_try(tokens: Tokens) -> bool:
    tried = any(isinstance(token, Card | Part | Fragment | Number) for token in tokens)
    return tried or has_a_phrase(tokens)


def _last_side(tokens: Tokens) -> Coin | None:
    """Return the side that stands, as in "heads, no, tails" or "tails, not heads"."""
    before = (None, *tokens)
    named = [t for t, last in zip(tokens, before, strict=False) if last is not Word.NOT]
    return next((SIDES[t] for t in reversed(named) if isinstance(t, Word) and t in SIDES), None)


def _edited(utterance: Utterance, edit: Callable[[Tokens], Tokens]) -> Utterance:
    edited = ((each, edit(each.tokens)) for each in utterance.readings)
    readings = (each if each.tokens == new else Reading(new, each.weight) for each, new in edited)
    return replace(utterance, readings=tuple(readings))
