"""One round in progress: what is believed, what has been reported, and its timers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from ..cards import Card, Slot
from ..cheney import ROW
from ..events import Ask, CardHeard, Doubt, Dropped, Event, Ignored, Skip
from ..inputs import Half, Origin, Tokens, Utterance, Word, cards_in, names_a_card
from .aftermath import surely_named
from .belief import Answer, Belief, Question
from .draft import Draft

LIKELY = 0.6  # The share at which a card is reported as heard.
ONLY_TALK = 0.7  # The chance that doubtful cards in talk, before any clear one, were no cards.
MOST_QUESTIONS = 3  # About single cards; after that the whole row is quicker.


class Timer(Enum):
    ASK = auto()
    GIVE_UP = auto()
    REMIND = auto()
    FORGET = auto()


@dataclass
class Round:
    belief: Belief = field(default_factory=Belief)
    told: tuple[Card | None, ...] = ()  # What events have said of each place.
    timers: dict[Timer, float] = field(default_factory=dict)  # When each falls due.
    questions: int = 0
    breaths: int = 0  # Spoken utterances that named a card.
    stalls: set[int] = field(default_factory=set)  # The row's length at each long silence.
    awake: bool = False
    holding: Answer | None = None
    released: bool = False  # The hold phrase has been said.
    reopened: bool = False  # It was revealed, and is being corrected.

    @property
    def heard(self) -> tuple[Slot, ...]:
        return tuple(slot for slot, _ in self.belief.places())

    @property
    def halting(self) -> bool:
        """Tell whether the speaker pauses between cards, so that a pause need not be the end."""
        return self.breaths > 1 and not self.questions

    @property
    def may_restart(self) -> bool:
        """Tell whether a card that ends the row may instead begin a second reading of it.

        Someone whose first cards were missed waits for the reveal, and then starts again.
        Someone who stalls after every card is only slow.
        """
        return 0 < len(self.stalls) < ROW - 1

    def stall(self) -> None:
        if any(self.told):
            self.stalls.add(len(self.heard))

    def take(self, utterance: Utterance) -> list[Event]:
        """Add an utterance, and report every card that it placed or that was skipped."""
        self.belief = self.belief.hear(utterance)
        self.breaths += utterance.origin is Origin.VOICE and utterance.probably(names_a_card)
        if utterance.probably(lambda tokens: len(cards_in(tokens)) >= ROW):
            self.stalls.clear()
        if self._may_be_talk(utterance):
            self.belief = self.belief.or_nothing(ONLY_TALK)
        if self.belief.share(lambda draft: not draft.begun) > 0.9:
            self.belief = Belief()  # Or an evening's faint doubts would add up to a card.
        events = self.tell([s if share >= LIKELY else None for s, share in self.belief.places()])
        taken = [event.card for event in events if isinstance(event, CardHeard)]
        for card in surely_named(utterance):
            if card in taken:
                taken.remove(card)
            elif reason := self._why_skipped(card):
                events.append(Ignored(card, reason))
        return events

    def tell(self, row: Sequence[Slot | None]) -> list[Event]:
        """Report how a row differs from the one last reported."""
        cards = tuple(slot if isinstance(slot, Card) else None for slot in row)
        events: list[Event] = []
        for index in range(ROW):
            old, new = (each[index] if index < len(each) else None for each in (self.told, cards))
            if new != old:
                events.append(CardHeard(index + 1, new) if new else Dropped(index + 1))
        self.told = cards
        return events

    def ask(self, question: Question) -> Ask:
        """Put a question, so that the next card is taken as its reply."""
        heard = self.heard
        self.questions += 1
        self.stalls.clear()
        position = question.position if self.questions <= MOST_QUESTIONS else None
        if position is None:
            self.belief = Belief.sure_of(self.belief.leader._replace(afresh=True))
            self.questions = 0
        else:
            self.belief = self.belief.map(
                lambda draft: Draft(draft.row, draft.last, target=position - 1, asked=True)
            )
        return Ask(position, question.reason, heard)

    def status(self) -> Ask:
        """Repeat the open question, or say how far the row has got."""
        leader, heard = self.belief.leader, self.heard
        if leader.target is not None:
            return Ask(leader.target + 1, Doubt.FAINT, heard)
        if leader.afresh or not 0 < len(heard) < ROW:
            return self.ask(Question(None, Doubt.FAINT))
        self.stalls = {len(heard)}  # The count may prompt even a slow reader to start again.
        return Ask(None, Doubt.UNFINISHED, heard)

    def _may_be_talk(self, utterance: Utterance) -> bool:
        """Tell whether the row is only a card or two that the recogniser may have made of talk."""
        if utterance.origin is not Origin.VOICE or any(self.told) or len(self.heard) > 2:
            return False
        whole = self.belief.share(lambda draft: bool(cards_in(draft.row[:1])))
        return utterance.probably(_talks_of_suits if whole >= LIKELY else _has_talk)

    def _why_skipped(self, card: Card) -> Skip | None:
        row = self.belief.leader.row
        if card in self.told:
            return Skip.REPEAT
        if card in row[:ROW]:
            return None  # It is in the row, only not yet likely enough to report.
        return Skip.EXTRA if len(row) > ROW else Skip.CORRECTED


def _has_talk(tokens: Tokens) -> bool:
    return Word.TALK in tokens or Word.NOISE in tokens


def _talks_of_suits(tokens: Tokens) -> bool:
    """A stray suit makes a card of any word before it that sounds like a rank."""
    stray = any(isinstance(token, Half) and token.suit and not token.of for token in tokens)
    return stray and _has_talk(tokens) and not {Word.NO, Word.SORRY} & {*tokens}
