"""The state of the five-card show, and the moves between its phases that speech and taps share."""

from collections.abc import Iterator
from dataclasses import replace

from ...cards import Slot
from ...codes import ROW, Code, deck_of
from ...entry import Belief, Scene
from ...events import Clearing, Event, Held, Reset
from ...inputs import Button, Input
from ...phases import Phase
from ...utterances import Vocabulary, Word
from ..trick import Trick
from .clock import Clock
from .events import Ask, Doubt, ReadBack, Reveal, repertory
from .options import ShowOptions
from .phases import Asking, Asleep, Checking, Collecting, Holding, Offering, Revealed, State
from .round import Round
from .verdict import Answer, Question

MOST_DOUBTS = 3  # Questions and read-backs in a round. After that the whole row is quicker.
WHOLE_ROW = Question(None, Doubt.FAINT)


class CardTable(Trick):
    def __init__(self, code: Code, options: ShowOptions) -> None:
        super().__init__()
        self.code, self.options = code, options
        self.round, self.clock = Round(), Clock()
        self.state: State = Collecting()
        self._unread: list[Input] = []

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.JOKER_SHOW if self.code.has_jokers else Vocabulary.SHOW

    @property
    def scene(self) -> Scene:
        options, asleep = self.options, isinstance(self.state, Asleep)
        unfinished = self.round.tapped and len(self.round.heard) < ROW
        return Scene(ROW, deck_of(self.code), options.cued, options.held, asleep, unfinished)

    @property
    def under_way(self) -> bool:
        return bool(self.places())

    @property
    def answer(self) -> Answer | None:
        """Return the answer that is known, and not yet revealed."""
        return self.state.answer if isinstance(self.state, Offering) else None

    @property
    def question(self) -> Ask | None:
        return self.state.question if isinstance(self.state, Asking) else None

    @property
    def waiting(self) -> Held | None:
        return Held(self.state.answer.shown) if isinstance(self.state, Holding) else None

    @property
    def on_table(self) -> Revealed | None:
        """Return the reveal that the pad and the projector still show."""
        last = self.state.last if isinstance(self.state, Asleep) else self.state
        return last if isinstance(last, Revealed) else None

    def places(self) -> list[tuple[Slot, float]]:
        """Return the row so far, with how sure each place is."""
        if self.answer and self.answer.sure:
            return [(slot, 1.0) for slot in self.answer.shown]
        return self.round.belief.places(ROW)

    def repertory(self) -> Iterator[Event]:
        return repertory(self.code)

    def go(self) -> Word | Button | None:
        # Whoever clicks has not seen the row, so one in doubt is still read back.
        if isinstance(self.state, Holding | Collecting) and not self.round.tapped:
            return Word.REVEAL if self.places() else None
        return Button.REVEAL if self.places() else None

    def back(self) -> Word | Button | None:
        if self.phase is Phase.READING_BACK:
            return Button.WAIT
        return Button.UNDO if self.places() or self.on_table else None

    def enter(self, state: State) -> None:
        self.state = state
        self.clock.restart(self.now)

    def put_back(self, *inputs: Input) -> None:
        self._unread += inputs

    def unread(self) -> list[Input]:
        unread, self._unread = self._unread, []
        return unread

    def sleep(self) -> None:
        self.state = Asleep(self.on_table)

    def wake(self, t: float | None) -> list[Event]:
        self.now = t
        return self.begin(Belief())

    def begin(self, belief: Belief) -> list[Event]:
        dropped, self.round = self.round.tell(()), Round(belief, self.now)
        self.enter(Collecting())
        return dropped

    def start_over(self) -> list[Event]:
        self.begin(Belief())
        return [Reset(Clearing.START_OVER)]

    def reveal(self) -> list[Event]:
        answer, done = self.answer, self.round
        assert answer
        self.begin(done.belief.after_reveal(answer.shown, answer.secret.card))
        self.enter(Revealed(answer, done))
        return self._stamped([Reveal(answer.shown, answer.secret, done.belief.leader.corrects)])

    def reopen(self, last: Revealed) -> None:
        """Go back into a round that has been revealed, to correct it."""
        belief = last.round.belief.changed(lambda draft: draft._replace(corrects=True))
        self.round = replace(last.round, belief=belief, doubts=0, released=False)
        self.enter(Collecting())

    def offer(self, state: Offering) -> list[Event]:
        """Enter a phase that has an answer, and report any card of its row not yet reported."""
        self.enter(state)
        return self.round.tell(state.answer.shown) if state.answer else []

    def confirm(self, answer: Answer) -> list[Event]:
        """Hold an answer whose row the performer has seen, or heard and let stand."""
        self.round.belief, self.round.checked = self.round.belief.sure(answer.shown), answer.shown
        return self.offer(Holding(answer._replace(sure=True)))

    def read_back(self, answer: Answer) -> list[Event]:
        if self.round.doubts >= MOST_DOUBTS:
            return self.ask(WHOLE_ROW)
        self.round.doubts += 1
        self.round.checked = ()
        return [*self.offer(Checking(answer)), ReadBack(answer.shown)]

    def ask(self, question: Question) -> list[Event]:
        current, (position, reason) = self.round, question
        if position and current.doubts >= MOST_DOUBTS:
            position, reason = WHOLE_ROW
        current.doubts = current.doubts + 1 if position else 0
        current.belief = current.belief.finished()
        ask = Ask(position, reason, current.heard)
        current.belief = current.belief.asking(position, ROW).spoken_to()
        self.enter(Asking(ask))
        return [ask]
