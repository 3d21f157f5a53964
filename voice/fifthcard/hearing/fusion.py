"""Making one set of readings out of two recognisers'.

Each likely reading of the one is laid beside each of the other's, card against card. A pair counts
for more the better it agrees, and where it disagrees both versions are kept, with a share each. So
a card that both find likely wins, and one that each is sure of differently stays in doubt.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

from fifthcard_engine.cards import Card, common
from fifthcard_engine.inputs import Fragment, Word
from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.outline import Aside, Named, Outline, outline

from .recognisers import Alternatives

TEMPER = 0.8  # A recogniser is surer than it should be, so its weights are raised to this power.
FAVOURITES = 0.3
MOST_OUTLINES, MOST_PAIRS, MOST_READINGS = 25, 80, 60
NEGLIGIBLE = 1e-3


class Difference(NamedTuple):
    chance: float  # That the two differ in this way, against their agreeing.
    first: float  # The chance that the first is then right.


class OneSided(NamedTuple):
    """Something that only one has heard, by which one that is."""

    of_first: Difference
    of_second: Difference


# The first has a closed vocabulary: it seldom skips a sound, but makes cards and halves of talk.
# The second has an open one: its words for talk are the truer, but it may skip or invent some.
SAME = Difference(1.0, 0.0)
OTHER_CARD = Difference(0.1, 0.58)
OTHER_RANK_AND_SUIT = Difference(0.03, 0.58)
CARD_AGAINST_HALF = OneSided(Difference(0.2, 0.8), Difference(0.2, 0.55))
CARD_AGAINST_TALK = OneSided(Difference(0.4, 0.5), Difference(0.08, 0.45))
CARD_AGAINST_NOTHING = OneSided(Difference(0.3, 0.75), Difference(0.1, 0.9))
STRAY_HALF = OneSided(Difference(0.2, 0.2), Difference(0.5, 0.5))
COMMAND = OneSided(Difference(0.5, 0.55), Difference(0.5, 0.3))  # Or a correction.
OWN_PHRASE = OneSided(Difference(1.0, 0.8), Difference(1.0, 0.2))
LOST_SOUND = OneSided(Difference(1.0, 0.9), Difference(1.0, 0.8))  # The first times its words.
TALK_AGAINST_NOTHING = Difference(1.0, 0.3)


class Choice(NamedTuple):
    """Two versions of one stretch of speech."""

    difference: Difference
    first: str
    second: str


def fused(readings: Mapping[str, Alternatives], lexicon: Lexicon) -> Alternatives:
    return reduce(lambda first, second: _of_two(first, second, lexicon), readings.values())


def _of_two(first: Alternatives, second: Alternatives, lexicon: Lexicon) -> Alternatives:
    outlines = _outlines(first, lexicon), _outlines(second, lexicon)
    pairs = []
    for (one, v), (other, w) in product(*outlines):
        choices = list(_side_by_side(one, other, lexicon))
        pairs.append((v * w * math.prod(each.difference.chance for each in choices), choices))
    # The pair of their favourites counts again, so that neither is overruled unless it is unsure.
    conviction = min(each[0][1] for each in outlines) ** 2
    pairs.append((sum(weight for weight, _ in pairs) * min(conviction, FAVOURITES), pairs[0][1]))
    pairs.sort(key=lambda pair: -pair[0])
    least = pairs[0][0] * NEGLIGIBLE
    scored = [
        (text, math.log(share))
        for weight, choices in pairs[:MOST_PAIRS]
        for text, share in _versions(choices, weight, least)
    ]
    return weighed(scored)[:MOST_READINGS]


def _outlines(heard: Alternatives, lexicon: Lexicon) -> list[tuple[Outline, float]]:
    """Sum the readings that differ only in their talk, under the likeliest of them."""
    sums: dict[object, tuple[Outline, float]] = {}
    for text, weight in heard:
        each = outline(text, lexicon)
        likeliest, total = sums.get(each.gist, (each, 0.0))
        sums[each.gist] = likeliest, total + weight
    ranked = sorted(sums.values(), key=lambda each: -each[1])[:MOST_OUTLINES]
    return [(each, total**TEMPER) for each, total in ranked]


def _versions(choices: list[Choice], weight: float, least: float) -> list[tuple[str, float]]:
    versions = [("", weight)]
    for (_, first), one, other in choices:
        forks = [(one, 1.0)] if one == other else [(one, first), (other, 1 - first)]
        grown = [(f"{text} {words}".strip(), w * s) for text, w in versions for words, s in forks]
        enough = min(least, max(w for _, w in grown))
        versions = [each for each in grown if each[1] >= enough]
    return versions


def _side_by_side(one: Outline, other: Outline, lexicon: Lexicon) -> Iterator[Choice]:
    i = j = 0
    for next_i, next_j in (*_matches(one.named, other.named), (len(one.named), len(other.named))):
        first, second = one.between(i, next_i), other.between(j, next_j)
        yield Choice(_of_asides(first, second, lexicon), first.words, second.words)
        if next_i < len(one.named):
            a, b = one.named[next_i], other.named[next_j]
            yield Choice(_of_names(a, b), a.words, b.words)
        i, j = next_i + 1, next_j + 1


def _matches(first: Sequence[Named], second: Sequence[Named]) -> tuple[tuple[int, int], ...]:
    """Return the places in each that name the same thing, by the likeliest alignment."""
    best: dict[tuple[int, int], tuple[float, tuple[tuple[int, int], ...]]] = {}
    nothing = (1.0, ())
    for (i, a), (j, b) in product(enumerate(first), enumerate(second)):
        odds, matches = best.get((i - 1, j - 1), nothing)
        odds *= _of_names(a, b).chance / (_alone(a).of_first.chance * _alone(b).of_second.chance)
        skipping = best.get((i - 1, j), nothing), best.get((i, j - 1), nothing)
        best[i, j] = max(*skipping, (odds, (*matches, (i, j))), key=lambda each: each[0])
    return best.get((len(first) - 1, len(second) - 1), nothing)[1]


def _of_names(first: Named, second: Named) -> Difference:
    match first.term, second.term:
        case a, b if a == b:
            return SAME
        case Card() as a, Card() as b if a.rank != b.rank and a.suit != b.suit:
            return OTHER_RANK_AND_SUIT
        case Card() as card, Fragment(part) if common(card, part):
            return CARD_AGAINST_HALF.of_first
        case Fragment(part), Card() as card if common(card, part):
            return CARD_AGAINST_HALF.of_second
    return OTHER_CARD


def _alone(named: Named, against_talk: bool = True) -> OneSided:
    if isinstance(named.term, Fragment):
        return STRAY_HALF
    return CARD_AGAINST_TALK if against_talk else CARD_AGAINST_NOTHING


def _of_asides(first: Aside, second: Aside, lexicon: Lexicon) -> Difference:
    """The rarest of their differences says which is likelier to be right."""
    found = [each.of_first for each in _only_in(first, second, lexicon)]
    found += [each.of_second for each in _only_in(second, first, lexicon)]
    if not found:
        return TALK_AGAINST_NOTHING if first.words and not second.words else SAME
    return Difference(math.prod(each.chance for each in found), min(found).first)


def _only_in(one: Aside, other: Aside, lexicon: Lexicon) -> Iterator[OneSided]:
    yield from (_alone(each, bool(other.words)) for each in one.named)
    for act in one.acts - other.acts:
        lost = act in (Word.LOST, Word.GAP)
        yield LOST_SOUND if lost else OWN_PHRASE if act in lexicon.own.values() else COMMAND
