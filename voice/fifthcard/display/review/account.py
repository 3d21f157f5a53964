"""What happened in an evening: shows, their rounds, the moments of each, and notes on those."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from fifthcard_engine.cards import Card, Row
from fifthcard_grammars.language import Language


@dataclass(frozen=True)
class Words:
    """A review's words in one language. Call it for a line, with that line's fields."""

    language: Language

    def __call__(self, line: str, /, **fields: object) -> str:
        return self.language.fill(self.language.tables["review"][line], **fields)

    def table(self, name: str) -> dict[str, str]:
        return dict(self.language.tables["review"][name])

    def trick(self, name: str) -> str:
        return str(self.language.names["tricks"].get(name, name))

    def percent(self, share: float) -> str:
        """Never round a doubt away."""
        if 0 < share < 0.005 or 0.995 <= share < 1:
            return self("under" if share < 0.5 else "over")
        return f"{share:.0%}"


class Blemish(StrEnum):
    """What keeps a round from being clean."""

    READ_BACK = auto()
    ASKED = auto()
    STARTED_OVER = auto()
    NEAR_MISS = auto()
    CORRECTED = auto()
    ABANDONED = auto()
    MISSED = auto()
    UNREVEALED = auto()
    FAULT = auto()


class Rival(NamedTuple):
    """A row that the show was weighing."""

    row: Row
    share: float
    meaning: str


class Note(NamedTuple):
    kind: str  # An event's name, or "unsure", "wait" or "said".
    text: str
    share: float | None = None
    rivals: tuple[Rival, ...] = ()


@dataclass
class Moment:
    """Words, a tap or a silence, and what came of it."""

    t: float | None
    since: float | None = None  # When its words may have begun.
    text: str = ""
    alternatives: tuple[tuple[str, float], ...] = ()  # The likeliest is in the text.
    notes: list[Note] = field(default_factory=list)


@dataclass
class RoundAccount:
    trick: str
    number: int | None = None  # There is none while it holds only talk.
    t: float | None = None
    card: Card | None = None
    position: int | None = None  # Where a cut was to bring the card.
    answered: bool = False
    moments: list[Moment] = field(default_factory=list)
    marred: set[Blemish] = field(default_factory=set)

    @property
    def marks(self) -> list[Blemish]:
        lacking = {Blemish.UNREVEALED} if self.number and not self.answered else set()
        return [mark for mark in Blemish if mark in self.marred | lacking]

    def title(self, word: Words) -> str:
        if self.number is None:
            return word("no_round")
        time = clock(self.t)
        return word("round_at" if time else "round", number=self.number, time=time)

    def heading(self, word: Words) -> str:
        if self.number is None:
            return self.title(word)
        outcome = word("finished" if self.answered else "unrevealed")
        if self.card:
            line = "placed" if self.position else "revealed"
            outcome = word(line, card=word.language.card(self.card), position=self.position)
        return word(
            "heading", round=self.title(word), trick=word.trick(self.trick), outcome=outcome
        )


class Recording(NamedTuple):
    """The sound of one run of the program. A restart begins another."""

    path: str  # Empty if the run was not recorded.
    since: float = 0.0  # The show's time at its start.


@dataclass
class Account:
    """One show, through any restarts."""

    rounds: list[RoundAccount] = field(default_factory=list)
    recordings: list[Recording] = field(default_factory=list)
    seconds: float | None = None


@dataclass
class Evening:
    name: str
    word: Words
    shows: list[Account] = field(default_factory=list)

    def rounds(self) -> Iterator[tuple[int, RoundAccount]]:
        """Yield each round with the number of its show."""
        return ((n, each) for n, show in enumerate(self.shows, 1) for each in show.rounds)

    def totals(self) -> dict[str, float | None]:
        rounds = [each for _, each in self.rounds() if each.number]
        marks = Counter(mark for _, each in self.rounds() for mark in each.marks)
        lengths = [show.seconds for show in self.shows if show.seconds is not None]
        return {
            "shows": len(self.shows),
            "seconds": round(sum(lengths), 3) if lengths else None,
            "rounds": len(rounds),
            "clean": sum(not each.marks for each in rounds),
            **{mark: marks[mark] for mark in Blemish},
        }

    def summary(self) -> Iterator[tuple[str, str]]:
        """Yield each total that is worth a line, with its label."""
        totals, labels = self.totals(), self.word.table("summary") | self.word.table("marks")
        if len(self.shows) > 1:
            yield labels["shows"], str(len(self.shows))
        if length := clock(totals["seconds"]):
            yield labels["seconds"], length
        for key in ("rounds", "clean", *filter(totals.get, Blemish)):
            yield labels[key], str(totals[key])

    def worth_a_look(self) -> Iterator[tuple[RoundAccount, str]]:
        word = self.word
        for show, each in self.rounds():
            if marks := ", ".join(word.table("marks")[mark].lower() for mark in each.marks):
                several, title = len(self.shows) > 1, each.title(word)
                name = word("of_show", round=title, show=show) if several else title
                yield each, f"{name}: {marks}"


def clock(t: float | None) -> str:
    """Write a time as 1:05, or as 1:01:05 after an hour."""
    if t is None or not 0 <= t < math.inf:
        return ""
    minutes, seconds = divmod(int(t), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def other_hearings(word: Words, moment: Moment) -> Iterator[str]:
    for text, share in moment.alternatives[1:]:
        yield word("alternative", words=text, share=word.percent(share))
