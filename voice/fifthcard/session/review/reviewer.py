"""Replays one show, and files what happens under its rounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import takewhile
from typing import NamedTuple

from fifthcard_engine.cards import Card
from fifthcard_engine.events import Clearing, Event, Reset
from fifthcard_engine.pace import Abandoned
from fifthcard_engine.programme import TrickBegins
from fifthcard_engine.staging import Turn
from fifthcard_engine.tricks.any_card.events import Closed, SecretCut
from fifthcard_engine.tricks.five_card import Show
from fifthcard_engine.tricks.stack.events import Cut
from fifthcard_engine.tricks.trick import Trick
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.replies import Line

from ...display.review.account import Account, Blemish, Moment, Note, RoundAccount, Words
from ...show.faults import Fault, Trouble
from ...show.items import Opening, RawInput
from ...show.observer import Observer
from ...show.rules import Rules
from ..performance import Performance
from ..stage import Stage
from .notes import hearings, plain_note, said, what_was_done
from .witness import Notes, Witness

LONGEST_WORDS = 30.0
# These events may come between rounds, and begin none.
ASIDES = (
    *("ignored", "drop", "miss", "refused", "trick", "last_trick", "fault", "recovered"),
    *("waiting", "continued", "abandoned", "after_miss"),
)
MARKS = {
    "read_back": Blemish.READ_BACK,
    "ask": Blemish.ASKED,
    "near_miss": Blemish.NEAR_MISS,
    "miss": Blemish.MISSED,
}


@dataclass(frozen=True, kw_only=True)
class _Witnessed(Turn):
    notes: Notes
    word: Words

    def trick(self) -> Trick:
        trick = super().trick()
        return Witness(trick, self.notes, self.word) if type(trick) is Show else trick


class _Told(NamedTuple):
    event: Event
    lines: Sequence[Line]


class Reviewer(Observer):
    def __init__(self, stage: Stage, opening: Opening) -> None:
        act, used = opening.act, Counter[tuple[str, ...]]()
        replies = [replace(stage.replies(r), earpiece=r.earpiece, used=used) for r in act.tricks]
        self.session, self.account = Performance(act, replies, [self]), Account()
        self.word = Words(act.language)
        self.deeds: list[RawInput] = []  # Every input but the passing of time.
        self._rules: Rules = act.tricks[opening.first - 1]
        self._notes: Notes = {}
        self._told: list[_Told] = []
        self._before = 0.0  # The last time before the present one: any words came after it.
        self._closed = True  # Whatever begins next is another round.
        self._doubts: list[object] = []  # The gist of those that were last noted.

        programme = self.session.programme
        programme.first = opening.first
        programme.turns = [
            _Witnessed(
                **{f.name: getattr(turn, f.name) for f in fields(turn)},
                notes=self._notes,
                word=self.word,
            )
            for turn in programme.turns
        ]
        self.session.start()
        self._file(Moment(None), self._take_told())

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        self._told.append(_Told(event, lines))

    def take(self, item: RawInput | Event, text: str = "") -> None:
        """`text` stands in place of the usual words for what was done."""
        programme, answers = self.session.programme, self.session.programme.answers
        if isinstance(item, Event):
            self.session.tell(item)
            self._file(Moment(item.t), self._take_told())
            return
        if item.t is not None and item.t != self.account.seconds:
            self._before, self.account.seconds = self.account.seconds or 0.0, item.t
        self.session.take(item)
        moment = Moment(item.t, text=text or what_was_done(self.word, item))
        told = self._take_told()
        if moment.text:
            self.deeds.append(item)
        if isinstance(item, Heard):
            moment.alternatives = hearings(item)
            moment.since = item.t and max(self._before, item.t - LONGEST_WORDS)
            overtaken = _overtaken(told)
            self._file(Moment(item.t), told[:overtaken])
            told = told[overtaken:]
        self._file(moment, told)
        if isinstance(item, Heard) and not item.goes_on:
            self._note_doubts(moment)
        if programme.answers > answers and programme.trick.spent:  # It may have no card to name.
            self.account.rounds[-1].answered = True

    def _take_told(self) -> list[_Told]:
        told, self._told = self._told, []
        return told

    def _file(self, moment: Moment, told: list[_Told]) -> None:
        """File words or a tap with all that came of them, and each other event at its own time."""
        ours = [*takewhile(lambda each: not isinstance(each.event, TrickBegins), told)]
        if moment.text:
            self._place(moment, any(_begins_a_round(event) for event, _ in ours))
        filed = moment if moment.text else None
        for event, lines in told:
            if isinstance(event, TrickBegins):
                self._rules, filed = self.session.act.tricks[event.number - 1], None
                self._add_round()
            begins = _begins_a_round(event)
            if not filed or (not filed.text and filed.t != event.t) or (begins and self._closed):
                self._place(filed := Moment(event.t), begins)
            elif begins:
                self._number(event.t)
            filed.notes += (*self._explained(event), *said(self.word, lines, self._rules))
            self._follow(event)

    def _add_round(self) -> None:
        self.account.rounds.append(RoundAccount(self._rules.trick))
        self._closed, self._doubts = False, []

    def _place(self, moment: Moment, begins: bool) -> None:
        if not self.account.rounds or (begins and self._closed):
            self._add_round()
        self.account.rounds[-1].moments.append(moment)
        if begins:
            self._number(moment.t)

    def _number(self, t: float | None) -> None:
        *earlier, current = self.account.rounds
        if current.number is None:
            last = next((each.number for each in reversed(earlier) if each.number), 0)
            current.number, current.t = last + 1, t

    def _explained(self, event: Event) -> list[Note]:
        """The witness's note on an event stands for the plain one, or adds to it."""
        found = self._notes.get(key := replace(event, t=None))
        if found and event.name != "ask":  # A question may be asked again, for the same reason.
            del self._notes[key]
        if found and found.kind == event.name:
            return [found]
        return [*plain_note(self.word, event, self._rules), *filter(None, [found])]

    def _follow(self, event: Event) -> None:
        facts = event.facts()
        if event.name == "miss" or facts.get("again") or self._repeats_the_last_cut(event):
            self._rejoin()
        current = self.account.rounds[-1]
        match event:
            case Reset(Clearing.TIMEOUT):
                self._closed = True
            case Reset() if any(n.kind == "card" for m in current.moments for n in m.notes):
                current.marred.add(Blemish.STARTED_OVER)
            case Fault(part, _, over=False) if part is not Trouble.TYPING:
                current.marred.add(Blemish.FAULT)
            case Abandoned():  # What ended the line may have begun another round.
                told = next((each for each in self.account.rounds[::-1] if each.answered), current)
                told.marred.add(Blemish.ABANDONED)
            case Cut(wanted, position):
                current.card, current.position, current.answered = wanted, position, True
                self._closed |= not isinstance(event, SecretCut)  # That may change until the deal.
            case Closed():
                self._closed = True
            case _ if event.name in MARKS:
                current.marred.add(MARKS[event.name])
            case _ if event.name == "reveal" and isinstance(card := facts.get("card"), Card):
                if current.card not in (None, card):
                    current.marred.add(Blemish.CORRECTED)
                current.card, current.answered, self._closed = card, True, True

    def _repeats_the_last_cut(self, event: Event) -> bool:
        earlier = [(each.card, each.position) for each in self.account.rounds[-2:-1]]
        return isinstance(event, Cut) and (event.card, event.position) in earlier

    def _rejoin(self) -> None:
        """What looked like a new round has turned out to be about the last one."""
        rounds = self.account.rounds
        if len(rounds) > 1 and rounds[-2].answered and not rounds[-1].answered:
            latest = rounds.pop()
            rounds[-1].moments += latest.moments
            rounds[-1].marred |= latest.marred
            self._closed = True

    def _note_doubts(self, moment: Moment) -> None:
        trick = self.session.programme.trick
        if isinstance(trick, Witness):
            notes = [*trick.unreported(), *filter(None, [trick.why_it_waits()])]
            moment.notes += (note for note in notes if _gist(note) not in self._doubts)
            self._doubts = [*map(_gist, notes)]


def _gist(note: Note) -> object:
    """Talk moves the shares a little, which is not worth saying each time."""
    return note.text.partition("(")[0], [rival.row for rival in note.rivals]


def _begins_a_round(event: Event) -> bool:
    idle = isinstance(event, Reset) and event.reason is Clearing.TIMEOUT
    return not (event.name in ASIDES or idle or event.facts().get("again"))


def _overtaken(told: list[_Told]) -> int:
    """Count the events of a round that ended only because these words began the next."""
    names = [*takewhile(lambda name: name != "trick", (event.name for event, _ in told))]
    ended = names.index("reveal") + 1 if "reveal" in names else len(names)
    return ended if {"card", "awake", "reset"} & {*names[ended:]} else 0
