"""Everything that changes a show's events, so that a log can replay by itself."""

from dataclasses import dataclass, field, fields
from typing import Annotated, Any

from msgspec import Meta

from fifthcard_engine import Card
from fifthcard_engine.codes import Code
from fifthcard_engine.programme import Programme
from fifthcard_engine.stacks import Stack
from fifthcard_engine.staging import Turn
from fifthcard_engine.tricks import Setup
from fifthcard_engine.tricks.five_card.options import Preferences, ShowOptions
from fifthcard_engine.utterances import Word
from fifthcard_grammars.language import ENGLISH, Language, language
from fifthcard_grammars.notation import words
from fifthcard_grammars.own_phrases import OwnPhrase
from fifthcard_grammars.replies import Style, Wordings
from fifthcard_grammars.signals import Signals

DISTINCT = 3  # A phrase of this many words is not said by chance.
THE_SHOW = "cheney"  # What `listen` performs.
USUAL = Setup()
Phrases = Annotated[OwnPhrase, Meta(description="text in quotes, or a list of such")]


@dataclass(frozen=True, kw_only=True)
class TrickOptions(Preferences):
    """The settings that go into a trick's rules as they are.

    A field here is thereby a setting, a key of an act and a key of the log.
    """

    cue: Phrases = ""
    hold: Phrases = ""
    covert: bool = False
    style: Style = Style.PLAIN
    language: str = ENGLISH

    @property
    def pack(self) -> Language:
        return language(self.language)

    def trick_options(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(TrickOptions)}


@dataclass(frozen=True)
class Rules(TrickOptions):
    """One trick, and how it is staged."""

    convention: Code
    trick: str = THE_SHOW
    rounds: int | None = None
    stack: Stack = USUAL.stack
    bottom: Card | None = None
    count: int = USUAL.count
    signals: Signals | None = None
    wordings: Wordings = field(default_factory=Wordings)
    earpiece: bool = False  # The performer has one, so questions are private.

    @property
    def cued(self) -> bool:
        return bool(self.cue)

    @property
    def held(self) -> bool:
        return bool(self.hold)

    @property
    def private(self) -> bool:
        return self.covert or self.earpiece

    def turn(self) -> Turn:
        show = ShowOptions(**{each.name: getattr(self, each.name) for each in fields(ShowOptions)})
        setup = Setup(self.convention, show, self.stack, self.bottom, self.count)
        covers = "after_miss" in self.wordings.lines
        return Turn(self.trick, setup, self.cued, self.held, self.covert, self.rounds, covers)

    def show(self) -> Programme:
        return Act((self,)).programme()


@dataclass(frozen=True, slots=True)
class Act:
    """Tricks in order, and the phrases that move between them. A lone trick has no phrases."""

    tricks: tuple[Rules, ...]
    next: str = ""
    previous: str = ""

    @property
    def language(self) -> Language:
        """An act has one, since its recognisers and its voice are loaded once."""
        return self.tricks[0].pack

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
