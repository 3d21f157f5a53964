"""Everything that changes a show's events, so that a log can replay by itself."""

from dataclasses import dataclass, field

from fifthcard_engine import Card
from fifthcard_engine.codes import Code
from fifthcard_engine.inputs import Word
from fifthcard_engine.programme import Programme
from fifthcard_engine.stacks import Stack
from fifthcard_engine.staging import Turn
from fifthcard_engine.tricks import Setup
from fifthcard_engine.tricks.five_card import ReadingBack, ShowOptions
from fifthcard_grammars.notation import words
from fifthcard_grammars.own_phrases import OwnPhrase
from fifthcard_grammars.replies import Style, Wordings

DISTINCT = 3  # A phrase of this many words is not said by chance.
THE_SHOW = "cheney"  # What `listen` performs.
USUAL = Setup()


@dataclass(frozen=True, slots=True)
class Rules:
    """One trick, and how it is staged."""

    convention: Code
    cue: OwnPhrase = ""
    hold: OwnPhrase = ""
    remind_after: float = 8.0
    forget_after: float = 30.0
    read_back: ReadingBack = ReadingBack.DOUBT
    covert: bool = False
    style: Style | None = None  # None leaves it to the settings.
    trick: str = THE_SHOW
    rounds: int | None = None
    stack: Stack = USUAL.stack
    bottom: Card | None = None
    count: int = USUAL.count
    wordings: Wordings = field(default_factory=Wordings)
    earpiece: bool = False  # The performer has one, so questions are private.

    def turn(self) -> Turn:
        cued, held, times = bool(self.cue), bool(self.hold), (self.remind_after, self.forget_after)
        show = ShowOptions(*times, self.read_back, cued, held, self.covert or self.earpiece)
        setup = Setup(self.convention, show, self.stack, self.bottom, self.count)
        return Turn(self.trick, setup, cued, held, self.covert, self.rounds)

    def show(self) -> Programme:
        return Act((self,)).programme()


@dataclass(frozen=True, slots=True)
class Act:
    """Tricks in order, and the phrases that move between them. A lone trick has no phrases."""

    tricks: tuple[Rules, ...]
    next: str = ""
    previous: str = ""

    @property
    def has_covert_trick(self) -> bool:
        return any(rules.covert for rules in self.tricks)

    def programme(self) -> Programme:
        distinct = [word for word, text in self.moves().items() if len(words(text)) >= DISTINCT]
        return Programme([rules.turn() for rules in self.tricks], bool(self.next), distinct)

    def moves(self) -> dict[Word, str]:
        return {Word.NEXT_TRICK: self.next, Word.PREVIOUS_TRICK: self.previous}

    def phrases(self, rules: Rules) -> dict[Word, OwnPhrase]:
        """Return the performer's own phrases while that trick is in hand."""
        return {Word.CUE: rules.cue, Word.REVEAL: rules.hold, **self.moves()}
