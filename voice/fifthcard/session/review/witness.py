"""A five-card show that decides as any other does, and notes why.

A question or an answer replaces the belief that led to it, so each note is made as it is decided.
"""

from collections import defaultdict
from dataclasses import replace

from fifthcard_engine.cards import Card, Row
from fifthcard_engine.codes import ROW
from fifthcard_engine.entry import Belief, Draft
from fifthcard_engine.events import Event, Ignored, Skip
from fifthcard_engine.inputs import Input
from fifthcard_engine.tricks.five_card import ReadingBack, Show
from fifthcard_engine.tricks.five_card.deciding import must_keep_quiet
from fifthcard_engine.tricks.five_card.events import Ask, CardHeard, Doubt, Dropped
from fifthcard_engine.tricks.five_card.phases import Collecting, Holding
from fifthcard_engine.tricks.five_card.table import MOST_DOUBTS
from fifthcard_engine.tricks.five_card.verdict import SURE, Answer, Question, may_go_on, verdict

from ...display.review.account import Note, Rival, Words
from .notes import left_out

MOST_RIVALS, FAINTEST_RIVAL = 4, 0.01
Notes = dict[Event, Note]  # By the event that each explains, without its time.


class Witness(Show):
    def __init__(self, show: Show, notes: Notes, word: Words) -> None:
        super().__init__(show.code, show.options)
        self._notes, self._word = notes, word
        self._weighed: Belief | None = None  # As it was before this step settled anything.

    def step(self, heard: Input) -> list[Event]:
        self._weighed, row = None, dict(enumerate(self.round.told, 1))
        events = super().step(heard)
        belief = self._weighed or self.round.belief
        for event in events:
            if note := self._note(event, row, belief):
                self._notes[replace(event, t=None)] = note
        return events

    def confirm(self, answer: Answer) -> list[Event]:
        self._weighed = self._weighed or self.round.belief
        return super().confirm(answer)

    def read_back(self, answer: Answer) -> list[Event]:
        belief = self._weighed = self._weighed or self.round.belief
        if self.round.doubts >= MOST_DOUBTS:
            return super().read_back(answer)  # It asks instead.
        if self.options.read_back is ReadingBack.ALWAYS:
            why = "back_always"
        elif answer.sure:
            why = "back_unchecked"
        else:
            why = "back_short" if _short(belief) > 1 - SURE else "back_in_doubt"
        events = super().read_back(answer)
        text = self._word(why, share=self._word.percent(_short(belief)))
        self._notes[events[-1]] = Note("read_back", text, rivals=self._rivals(belief))
        return events

    def ask(self, question: Question) -> list[Event]:
        belief = self._weighed = self._weighed or self.round.belief
        too_often = self.round.doubts >= MOST_DOUBTS
        objected = belief.leader.asked and self.round.checked is not None
        [event] = events = super().ask(question)
        assert isinstance(event, Ask)
        if event.reason is not Doubt.FAINT:
            why = f"ask_{event.reason}"
        elif event.position:
            why = "ask_place"
        else:
            why = "ask_too_often" if too_often else "ask_objected" if objected else "ask_faint"
        text = self._word(why, position=event.position)
        self._notes[event] = Note("ask", text, rivals=self._rivals(belief))
        return events

    def reveal(self) -> list[Event]:
        doubt = self._doubt("reveal_in_doubt")
        events = super().reveal()
        if doubt and self.options.read_back is ReadingBack.NEVER:
            self._notes[replace(events[-1], t=None)] = doubt
        return events

    def unreported(self) -> list[Note]:
        """Say what it takes each place to hold that is too unsure, or too partial, for an event."""
        notes = []
        for position, (slot, share) in enumerate(self.round.belief.places(ROW), 1):
            if slot not in self.round.told:
                line = "unsure" if isinstance(slot, Card) else "partial"
                text = self._word(line, position=position, card=self._word.language.as_heard(slot))
                notes.append(self._sure("unsure", text, share))
        return notes

    def why_it_waits(self) -> Note | None:
        """Say why it is silent, if it has been given cards enough for a row."""
        belief = self.round.belief
        if isinstance(self.state, Holding):
            return self._doubt("held_in_doubt")
        named = {card for card in belief.talk.named if not belief.recaps((card,))}
        enough = len(self.round.own) == ROW or (self.round.own and len(named) >= ROW)
        if not (isinstance(self.state, Collecting) and enough):
            return None
        found = verdict(belief, self.code)
        if found is None or may_go_on(belief, found):
            why = "waits_short"
        else:
            why = "waits_quietly" if must_keep_quiet(self) else "waits_in_doubt"
        return Note(
            "wait",
            self._word(why, share=self._word.percent(_short(belief))),
            rivals=self._rivals(belief),
        )

    def _doubt(self, line: str) -> Note | None:
        if not self.answer or self.answer.sure:
            return None
        return Note("wait", self._word(line), rivals=self._rivals(self.round.belief))

    def _note(self, event: Event, row: dict[int, Card | None], belief: Belief) -> Note | None:
        """`row` is what has been reported so far, and is kept up to date."""
        name = self._word.language.card
        match event:
            case CardHeard(position, card):
                old, row[position] = row.get(position), card
                line = "card_instead" if old and old != card else "card"
                text = self._word(line, position=position, card=name(card), old=old and name(old))
                return self._sure(event.name, text, _holds(belief, position, card))
            case Dropped(position) if old := row.pop(position, None):
                text = self._word("drop", position=position, card=name(old))
                return self._sure(event.name, text, 1 - _holds(belief, position, old))
            case Ignored(card, reason) if reason is not Skip.REPEAT:
                in_row = belief.share(lambda draft: card in draft.row[:ROW])
                return self._sure(event.name, left_out(self._word, event), 1 - in_row)
            case Ask(_, Doubt.UNFINISHED):
                return Note("ask", self._word("ask_unfinished"))
        return None

    def _rivals(self, belief: Belief) -> tuple[Rival, ...]:
        shares: dict[tuple[Row, bool], float] = defaultdict(float)
        for draft, weight in belief.drafts:
            shares[draft.row, draft.open and not draft.asked] += weight
        ranked = sorted(shares.items(), key=lambda item: -item[1])[:MOST_RIVALS]
        return tuple(
            Rival(
                row, round(share, 6), self._word("open") if is_open else self._meaning(row, belief)
            )
            for (row, is_open), share in ranked
            if share >= FAINTEST_RIVAL
        )

    def _meaning(self, row: Row, belief: Belief) -> str:
        match verdict(belief.only(Draft.of(row)), self.code):
            case Answer(_, secret, _):
                return self._word("hides", card=self._word.language.card(secret.card))
            case Question(_, reason):
                return self._word(reason)
        return self._word("short" if row else "empty")

    def _sure(self, kind: str, text: str, share: float) -> Note:
        share = round(abs(share), 6)
        return Note(kind, self._word("sure", text=text, share=self._word.percent(share)), share)


def _holds(belief: Belief, position: int, card: Card) -> float:
    return belief.share(lambda draft: draft.row[position - 1 : position] == (card,))


def _short(belief: Belief) -> float:
    return round(belief.share(lambda draft: draft.open or len(draft.row) < ROW), 6)
