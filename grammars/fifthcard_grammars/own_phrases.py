"""A performer's own phrases, such as the cue. Each may have several wordings."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher

from fifthcard_engine.utterances import Word

from .notation import words

MOST = 2 / 3
LONG = 4  # A wording of this many words is still unmistakable with a stray word inside it.
SPELT_ALIKE = 0.8  # As "Mabel" and "Mable" are.
NAME = 5  # Letters. Shorter words that are spelt alike are different words.

OwnPhrase = str | tuple[str, ...]  # One wording, or several.
Phrase = tuple[str, ...]
Own = Mapping[Phrase, Word]


def wordings(phrase: OwnPhrase) -> tuple[str, ...]:
    return tuple(filter(None, (phrase,) if isinstance(phrase, str) else phrase))


def meanings(phrases: Mapping[Word, OwnPhrase]) -> Own:
    said = ((words(text), word) for word, each in phrases.items() for text in wordings(each))
    return {phrase: word for phrase, word in said if phrase}


def starts(said: Sequence[str], at: int, own: Iterable[Phrase]) -> bool:
    return any(tuple(said[at : at + len(phrase)]) == phrase for phrase in own)


def loosely_said(said: Sequence[str], at: int, own: Own) -> tuple[Word, int] | None:
    """Return the meaning and the length of a wording that starts here, with a slip forgiven."""
    return _with_a_stray_word(said, at, own) or _with_a_name_respelt(said, at, own)


def _with_a_stray_word(said: Sequence[str], at: int, own: Own) -> tuple[Word, int] | None:
    for phrase, word in own.items():
        if len(phrase) >= LONG and said[at] == phrase[0]:
            found = tuple(said[at : at + len(phrase) + 1])
            if any(found[:n] + found[n + 1 :] == phrase for n in range(1, len(phrase))):
                return word, len(found)
    return None


def _with_a_name_respelt(said: Sequence[str], at: int, own: Own) -> tuple[Word, int] | None:
    for phrase, word in own.items():
        found = said[at : at + len(phrase)]
        if len(found) == len(phrase) > 2:
            others = [(a, b) for a, b in zip(phrase, found, strict=True) if a != b]
            if len(others) == 1 and _is_respelt(*others[0]):
                return word, len(found)
    return None


def _is_respelt(name: str, heard: str) -> bool:
    inflected = heard.startswith(name) or name.startswith(heard)  # "Tickets" is meant as it is.
    alike = len(name) >= NAME and SequenceMatcher(None, name, heard).ratio() >= SPELT_ALIKE
    return alike and not inflected


def nearly_said(said: Sequence[str], own: Own) -> frozenset[Word]:
    """Return the phrases of which most words came close together, in any order."""

    def is_near(phrase: Phrase, at: int) -> bool:
        wanted = set(phrase)
        found = wanted.intersection(said[at : at + len(phrase) + 1])
        # Counted by letters, so that "the" and "a" do not make half a phrase.
        return len(found) > 1 and sum(map(len, found)) >= MOST * sum(map(len, wanted))

    places = range(len(said))
    return frozenset(word for each, word in own.items() if any(is_near(each, n) for n in places))
