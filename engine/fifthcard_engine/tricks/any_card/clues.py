"""An utterance as a series of clues: its talk as a whole, and then each card or number."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...cards import JOKER, Card, Part, Suit
from ...entry.clues import IN_WORDS, around, grade, kind_of
from ...entry.talk import BREATH, LONGEST_MEMORY, Talk
from ...stacks import SIZE
from ...utterances import Fragment, Key, Number, Reading, Token, Utterance, Word, numbers_in
from ..needs import Value

SPOT_RANKS = range(2, 11)  # These are heard as numbers when they stand alone.
ONE_QUESTION = 2  # The pauses between the halves of a card, if the second had to be asked for.
PAUSES = (0, 0.5, 0.9, 1.4, 2.2, 4)


class ChoiceClue(NamedTuple):
    values: tuple[Value, ...]  # What it may name: "the seven" can be a number, or finish a card.
    evidence: tuple[str, ...]
    setting: tuple[str, ...] = ()  # The few facts that are weighed together with the choice.
    named: tuple[Value, ...] = ()  # Before this.
    new_breath: bool = False  # So it may be another's.


class Memory(NamedTuple):
    """What is remembered of the talk, whatever is believed about the choice."""

    talk: Talk = Talk()
    named: tuple[Value, ...] = ()
    breaths: int = 0  # Since the last of those.

    @property
    def is_counting(self) -> bool:
        """Tell whether the latest words ended a run of three numbers."""
        *_, a, b, c = 0, 0, 0, *(each for each in self.named if isinstance(each, int))
        return not self.breaths and self.named[-1:] == (c,) and 0 < a == b - 1 == c - 2


def clues(
    memory: Memory, utterance: Utterance, reading: Reading, pause: float | None
) -> tuple[list[ChoiceClue], Memory]:
    """Return the clues in one reading, and the memory with that reading added."""
    talk, named, breaths = memory
    found, breaths = [_talk(memory, reading, pause)], breaths + 1
    talk, pause = (talk, 0.0) if talk.goes_on else (talk.paused(pause or 0.0), pause)
    talk = talk._replace(goes_on=utterance.goes_on)
    for index, token in enumerate(reading.tokens):
        talk = talk.then(None, reading.words_of(index))
        if values := tuple(_values(token, talk)):
            found.append(_clue(values, Memory(talk, named, breaths), reading, index, pause))
            named, breaths = (*named[-LONGEST_MEMORY:], *values), 0
        talk = talk.then(token, _stand_in(token))
    talk = talk.then(None, reading.words_of(len(reading.tokens)))
    return found, Memory(talk, named, breaths)


def kind(value: Value) -> str:
    return "card" if isinstance(value, Card) else "number"


def _values(token: Token, talk: Talk) -> Iterator[Value]:
    if talk.tokens[-1:] == (Word.NOT,) and _mark(talk.words[-1:]) == "word":
        return  # "Not the ace of spades" is never a choice.
    if isinstance(token, Number) and 1 <= token.value <= SIZE:
        yield token.value
    card = token if isinstance(token, Card) else _completed(token, talk)
    if card and card.rank != JOKER:
        yield card


def _completed(token: Token, talk: Talk) -> Card | None:
    """Join a rank or a suit to the latest other half, as when "hearts" follows "the queen"."""
    rank, suit = _halves(token)
    breaths = 0
    for earlier in reversed(talk.tokens) if rank or suit else ():
        breaths += earlier == BREATH
        if isinstance(earlier, Card) or breaths > ONE_QUESTION:
            break
        earlier_rank, earlier_suit = _halves(earlier)
        if rank and earlier_suit:
            return Card(rank, earlier_suit)
        if suit and earlier_rank:
            return Card(earlier_rank, suit)
    return None


def _halves(token: Token | str) -> tuple[int | None, Suit | None]:
    match token:
        case Number(value) if value in SPOT_RANKS:
            return value, None
        case Fragment(part) | (Part() as part):
            return part.rank, part.suit
    return None, None


def _stand_in(token: Token) -> tuple[str, ...]:
    """Among the words, a card or a number stands as its kind."""
    if isinstance(token, Number) and not 1 <= token.value < SIZE:
        return ("LIMIT",)
    return (kind_of(token),) if isinstance(token, Card | Part | Fragment | Number) else ()


def _words_from(reading: Reading, start: int) -> list[str]:
    words: list[str] = []
    for index, token in enumerate(reading.tokens[start:], start):
        words += (*reading.words_of(index), *_stand_in(token))
    return [*words, *reading.words_of(len(reading.tokens))]


def _talk(memory: Memory, reading: Reading, pause: float | None) -> ChoiceClue:
    """Talk tells who is speaking, whether a choice was taken up, and what is still wanted."""
    talk, named, breaths = memory
    kinds, words = [*map(kind_of, reading.tokens)], _words_from(reading, 0)
    length = f"length {grade(_length(words), 1, 2, 4, 7, 11, 16)} {talk.goes_on}"
    evidence = {length, *(f"says {each}" for each in kinds)}
    evidence |= {f"{IN_WORDS} says {word}" for word in words}
    if named:
        evidence.add(f"later {min(breaths, 2)}")
    if named and not breaths:
        evidence |= around("next ", [], [*kinds, "END"])
        evidence |= around(f"{IN_WORDS} next ", [], [*words, "END"])
    if talk.goes_on:
        return ChoiceClue((), tuple(evidence))
    evidence |= {f"answers {kind_of(each)}" for each in _this_breath(talk.tokens)}
    evidence |= {f"{IN_WORDS} opens {' '.join(words[:n])}" for n in (1, 2)}
    values = [value for token in reading.tokens for value in _values(token, talk)]
    setting = (
        f"pause {grade(pause, *PAUSES)}",
        f"after mark {_mark(talk.words[-1:])}",
        f"after length {grade(_length(_this_breath(talk.words)), 0, 2, 4, 7, 11)}",
        f"first value {_history(values[0], memory) if values else None}",
        length,
    )
    return ChoiceClue((), tuple(evidence), setting, new_breath=True)


def _clue(
    values: tuple[Value, ...], memory: Memory, reading: Reading, index: int, pause: float | None
) -> ChoiceClue:
    talk, token, ahead = memory.talk, reading.tokens[index], reading.tokens[index + 1 :]
    form, words = kind_of(token), _words_from(reading, index + 1)
    lead, trail = _length(_this_breath(talk.words)), _length(words)
    rivalled = any(kind_of(each) == form for each in ahead)
    history = f"{form} {_history(values[0], memory)}"
    shape = f"{form} {grade(lead, 0, 1, 3, 6)} {grade(trail, 0, 2, 6)}"
    count = f"{form} {_counting(values[0], memory, reading, index)}"
    asked = f"{form} {_asked(talk)}"
    said = [kind_of(each) for each in _this_breath(talk.tokens)]
    evidence = (
        *around("", [*map(kind_of, talk.tokens)][-10:], [*map(kind_of, ahead[:4]), "END"]),
        *{f"in breath {each}" for each in said},
        *{f"ahead {kind_of(each)}" for each in ahead},
        f"{form} rivals {form in said} {rivalled} {talk.goes_on}",
        f"{form} between {said[:1]} {[*map(kind_of, ahead[:1])]}",
        f"{form} marks {_mark(talk.words[-1:])} {_mark(words[:1])}",
        *around(f"{IN_WORDS} ", talk.words, [*words, "END"]),
        *{f"{IN_WORDS} earlier {word}" for word in talk.words},
        f"{form} pause {grade(pause, *PAUSES)} {grade(lead, 1, 3)}",
        f"{history} {grade(lead, 1, 3)}",
        form,
        *(history, shape, count, asked),
    )
    return ChoiceClue(values, evidence, (history, shape, count, asked), memory.named)


def _this_breath(said: tuple[Key, ...]) -> list[Key]:
    """Return what has been said since the last pause, latest first."""
    return [*takewhile(lambda each: each != BREATH, reversed(said))]


def _length(words: Sequence[str]) -> int:
    return sum(word[0].isalnum() for word in words)


def _mark(words: Sequence[str]) -> str:
    return "word" if words and words[0][0].isalnum() else "".join(words)


def _asked(talk: Talk) -> str:
    """Tell which of the two was last spoken of, and what has happened since."""
    for distance, token in enumerate(reversed(talk.tokens)):
        if token in (Word.WHICH_CARD, Word.WHICH_NUMBER):
            since = talk.tokens[len(talk.tokens) - distance :]
            answers = Card if token is Word.WHICH_CARD else Number
            answered = any(isinstance(each, answers) for each in since)
            return f"{token} {min(since.count(BREATH), 2)} {answered}"
    return "unasked"


def _history(value: Value, memory: Memory) -> str:
    if memory.named[-1:] == (value,):
        return f"echo {grade(memory.breaths, 0, 1)}"
    return f"named {min(memory.named.count(value), 2)} times"


def _counting(value: Value, memory: Memory, reading: Reading, index: int) -> str:
    """Tell how a number stands to those on each side of it, and to the ends of the deck."""
    if isinstance(value, Card):
        return ""
    before = [each for each in memory.named if isinstance(each, int)][-1:]
    after = numbers_in(reading.tokens[index + 1 :])[:1]
    run = (before == [value - 1]) + (after == (value + 1,))
    return f"{grade(value, 1, 2, 4, 12, 20, SIZE - 1)} run {run}"
