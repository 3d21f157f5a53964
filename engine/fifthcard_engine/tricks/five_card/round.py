"""One round's cards: what is believed, and what has been reported of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...cards import Card, Row, Slot
from ...codes import ROW
from ...entry import Belief, Draft, objects
from ...events import Event, Ignored, Skip
from ...utterances import Utterance
from .events import CardHeard, Dropped

LIKELY = 0.6  # The share at which a card is reported as heard.
MOST_UNDONE = 50


@dataclass
class Round:
    belief: Belief = field(default_factory=Belief)
    began: float | None = None
    told: tuple[Card | None, ...] = ()  # What events have said of each place.
    before: list[Belief] = field(default_factory=list)  # One for each change, for the pad's Undo.
    checked: Row | None = None  # Once this is set, any other row is read back first.
    doubts: int = 0  # Questions and read-backs so far.
    released: bool = False  # The hold phrase has come, so it may speak.
    tapped: bool = False  # The performer has the row on the pad, so it never goes stale.

    @property
    def heard(self) -> Row:
        return tuple(slot for slot, _ in self.belief.places(ROW))

    @property
    def own(self) -> Row:
        """Return the row so far, unless it may all be left from the last round."""
        heard = self.heard
        return () if self.belief.recaps(heard) and not self.belief.leader.corrects else heard

    def take(self, utterance: Utterance, belief: Belief, holding: bool) -> list[Event]:
        """Report every card that an utterance placed, and why any other was left out."""
        events = self.believe(belief)
        taken = [event.card for event in events if isinstance(event, CardHeard)]
        for card in utterance.cards:
            if card in taken:
                taken.remove(card)
            elif reason := self._why_skipped(card, utterance, holding):
                events.append(Ignored(card, reason))
        return events

    def believe(self, belief: Belief) -> list[Event]:
        old, heard, self.belief = self.belief, self.heard, belief
        if self.heard != heard:
            # Cards that came in one breath are still taken back one by one.
            lengths = range(len(heard) + 1, len(self.heard))
            shorter = [belief.cut_to(n) for n in lengths if isinstance(self.heard[n - 1], Card)]
            self.before = [*self.before[-MOST_UNDONE:], old, *shorter]
        return self._tell_likely()

    def undo(self) -> list[Event]:
        """Take back the last change to the row, however it was made."""
        corrects, rows = self.belief.leader.corrects, self.before.pop()
        self.belief = rows.changed(lambda draft: Draft.of(draft.row)._replace(corrects=corrects))
        return self._tell_likely()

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

    def _tell_likely(self) -> list[Event]:
        places = self.belief.places(ROW)
        return self.tell([slot if share >= LIKELY else None for slot, share in places])

    def _why_skipped(self, card: Card, utterance: Utterance, holding: bool) -> Skip | None:
        leader = self.belief.leader
        if card in self.told:
            return Skip.REPEAT
        if card in leader.row:  # If it has a place, it is only not yet likely enough to report.
            return None if card in leader.row[:ROW] else Skip.EXTRA
        if card == leader.claimed:
            return Skip.MISS
        if self.belief.recaps((card,)) and not any(self.told):
            return Skip.ECHO
        if leader.row and utterance.probably(objects):
            return Skip.CORRECTED
        return Skip.HOLDING if holding else Skip.MENTION
