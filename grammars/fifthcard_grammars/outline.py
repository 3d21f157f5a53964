"""A spoken text cut at the cards and numbers that it names, so that two can be compared."""

from functools import lru_cache
from typing import NamedTuple

from fifthcard_engine.cards import Card, Part
from fifthcard_engine.entry import REPAIRS
from fifthcard_engine.utterances import Fragment, Number, Origin, Place, Word

from .lexicon import Lexicon
from .scanner import Scanner, Term

EDITS = (Word.UNDO, Word.REVERSE, Word.RIGHT_TO_LEFT, Word.MISS, Word.LOST, Word.GAP)


class Named(NamedTuple):
    term: Card | Part | Fragment | Number
    words: str


class Aside(NamedTuple):
    """A run of words, with what is more than talk in it."""

    words: str = ""
    acts: frozenset[Term] = frozenset()  # Commands and corrections.
    named: tuple[Named, ...] = ()


class Outline(NamedTuple):
    named: tuple[Named, ...]
    asides: tuple[Aside, ...]  # One before each name, and one after the last.

    @property
    def gist(self) -> object:
        """Return something that is equal for texts that differ only in their talk."""
        return *(each.term for each in self.named), *(each.acts for each in self.asides)

    def between(self, start: int, end: int) -> Aside:
        """Return all that lies after the first `start` names and before name `end`."""
        if start == end:
            return self.asides[start]
        named, asides = self.named[start:end], self.asides[start : end + 1]
        words = [asides[0].words]
        for name, aside in zip(named, asides[1:], strict=True):
            words += [name.words, aside.words]
        acts = frozenset(act for aside in asides for act in aside.acts)
        return Aside(" ".join(filter(None, words)), acts, named)


@lru_cache(maxsize=1024)
def outline(text: str, lexicon: Lexicon) -> Outline:
    named, asides = [], [Aside()]
    scanner = Scanner(text, lexicon, Origin.VOICE)
    for term, _ in scanner:
        if isinstance(term, Card | Part | Fragment | Number):
            named.append(Named(term, scanner.current()))
            asides.append(Aside())
        else:
            words, acts, _ = asides[-1]
            asides[-1] = Aside(f"{words} {scanner.current()}".strip(), acts | _acts(term, lexicon))
    return Outline(tuple(named), tuple(asides))


def _acts(term: Term, lexicon: Lexicon) -> set[Term]:
    if term in REPAIRS:
        return {Word.NO}  # Whichever word it was, a correction may follow.
    acts = term in (*EDITS, *lexicon.commands, *lexicon.own.values())
    return {term} if acts or (isinstance(term, Place) and term.firm) else set()
