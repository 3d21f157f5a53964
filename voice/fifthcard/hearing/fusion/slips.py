"""What a text comes to, and the slips by which one thing said may be heard as another."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from fifthcard_engine.cards import Card, common
from fifthcard_engine.utterances import Fragment, Word
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.outline import outline
from fifthcard_grammars.scanner import Term


class Sort(StrEnum):
    CARD = auto()  # Or a number.
    HALF = auto()  # Of a card.
    COMMAND = auto()  # Or a correction.
    PHRASE = auto()  # The performer's own, such as the cue.
    LOSS = auto()  # A mark where sound was lost.


class Point(NamedTuple):
    """Something in a text that is more than talk."""

    sort: Sort
    term: Term


Gist = tuple[Point, ...]
OTHER_RANK, OTHER_SUIT, OTHER_CARD = "other_rank", "other_suit", "other_card"
HALVED, COMPLETED = "halved", "completed"
MISSED, INVENTED = ({sort: f"{slip}_{sort}" for sort in Sort} for slip in ("missed", "invented"))
MISTAKEN = (OTHER_RANK, OTHER_SUIT, OTHER_CARD, HALVED, COMPLETED)
SLIPS = (*MISTAKEN, *MISSED.values(), *INVENTED.values())


def named(term: Term) -> Point:
    return Point(Sort.HALF if isinstance(term, Fragment) else Sort.CARD, term)


@lru_cache(maxsize=1024)
def gist(text: str, lexicon: Lexicon) -> Gist:
    def act(term: Term) -> Point:
        if term in (Word.LOST, Word.GAP):
            return Point(Sort.LOSS, term)
        return Point(Sort.PHRASE if term in lexicon.own.values() else Sort.COMMAND, term)

    names, asides = outline(text, lexicon)
    points: list[Point] = []
    for place, aside in enumerate(asides):
        points += map(act, sorted(aside.acts, key=repr))
        points += (named(name.term) for name in names[place : place + 1])
    return tuple(points)


def slips(said: Gist, heard: Gist) -> tuple[str, ...]:
    """Return the least that must have gone wrong."""
    while said and heard and said[0] == heard[0]:
        said, heard = said[1:], heard[1:]
    while said and heard and said[-1] == heard[-1]:
        said, heard = said[:-1], heard[:-1]
    return _aligned(said, heard).slips


def matches(said: Gist, heard: Gist) -> tuple[tuple[int, int], ...]:
    """Return the places in each that stand for the same speech."""
    return _aligned(said, heard).matches


class _Alignment(NamedTuple):
    distance: float = 0.0
    slips: tuple[str, ...] = ()
    matches: tuple[tuple[int, int], ...] = ()


@lru_cache(maxsize=2**14)
def _aligned(said: Gist, heard: Gist) -> _Alignment:
    return min(_endings(said, heard), default=_Alignment())


def _endings(said: Gist, heard: Gist) -> Iterator[_Alignment]:
    """Yield the best alignment for each way in which the last points may be related."""
    if said:
        distance, before, pairs = _aligned(said[:-1], heard)
        yield _Alignment(distance + 1, (*before, MISSED[said[-1].sort]), pairs)
    if heard:
        distance, before, pairs = _aligned(said, heard[:-1])
        yield _Alignment(distance + 1, (*before, INVENTED[heard[-1].sort]), pairs)
    if said and heard and (found := _mistaken(said[-1], heard[-1])):
        distance, before, pairs = _aligned(said[:-1], heard[:-1])
        pair = len(said) - 1, len(heard) - 1
        yield _Alignment(distance + found[0], before + found[1], (*pairs, pair))


def _mistaken(said: Point, heard: Point) -> tuple[float, tuple[str, ...]] | None:
    """Return how far apart two points are and by what slip, if one can be taken for the other."""
    match said.term, heard.term:
        case a, b if a == b:
            return 0, ()
        case Card() as a, Card() as b if a.suit == b.suit:
            return 0.8, (OTHER_RANK,)
        case Card() as a, Card() as b if a.rank == b.rank:
            return 0.8, (OTHER_SUIT,)
        case Card() as card, Fragment(part) if common(card, part):
            return 0.5, (HALVED,)
        case Fragment(part), Card() as card if common(card, part):
            return 0.5, (COMPLETED,)
    return (1.5, (OTHER_CARD,)) if said.sort is heard.sort is Sort.CARD else None
