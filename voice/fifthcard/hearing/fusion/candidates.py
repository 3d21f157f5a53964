"""The things that may have been said: what each recogniser heard, and mixtures of the two."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.outline import outline

from ..recognisers import Alternatives
from .slips import Gist, Sort, gist, matches, named, slips

MOST_OPINIONS, MOST_MIXED, MOST_CANDIDATES = 24, 8, 64
# The open recogniser may well hear nothing for a card, but seldom hears other words for it.
OVERRULED, A_CARD = "overruled_word", 3
TRAITS = (*map(str, Sort), OVERRULED)


class Opinion(NamedTuple):
    """A recogniser's readings that differ only in their talk."""

    gist: Gist
    texts: Alternatives

    @property
    def weight(self) -> float:
        return sum(weight for _, weight in self.texts)


def opinions(heard: Alternatives, lexicon: Lexicon) -> list[Opinion]:
    texts: dict[Gist, list[tuple[str, float]]] = {}
    for text, weight in heard:
        texts.setdefault(gist(text, lexicon), []).append((text, weight))
    found = (Opinion(each, tuple(readings)) for each, readings in texts.items())
    return sorted(found, key=lambda each: -each.weight)[:MOST_OPINIONS]


def candidates(closed: list[Opinion], open_: list[Opinion], lexicon: Lexicon) -> list[Opinion]:
    """Talk is in the open recogniser's words, except where a candidate needs the other's."""
    found = {each.gist: each for each in open_}
    pairs = [(closed[0], other) for other in open_[:2]]
    pairs += [(one, open_[0]) for one in closed[1:MOST_MIXED]]
    for one, other in pairs:
        for text in _mixtures(list(_side_by_side(one.texts[0][0], other.texts[0][0], lexicon))):
            found.setdefault(mixed := gist(text, lexicon), Opinion(mixed, ((text, 1.0),)))
            if len(found) >= MOST_CANDIDATES:
                return list(found.values())
    return list(found.values())


def traits(candidate: Opinion, open_: list[Opinion], lexicon: Lexicon) -> list[str]:
    """Return what counts for or against a candidate, besides the slips that it implies."""
    talk = " ".join(aside.words for aside in outline(open_[0].texts[0][0], lexicon).asides)
    overruled = Counter(talk.split()) - Counter(candidate.texts[0][0].split())
    changes = len(slips(candidate.gist, open_[0].gist))
    return [
        *(point.sort for point in candidate.gist),
        *[OVERRULED] * min(overruled.total(), A_CARD * changes),
    ]


def _mixtures(stretches: list[tuple[str, str]]) -> Iterator[str]:
    """Take the first's words wherever they differ, at each such place, and at all but each."""
    places = [place for place, (one, other) in enumerate(stretches) if one != other]
    for count in (len(places), 1, max(0, len(places) - 1)):
        for taken in combinations(places, count):
            words = (one if n in taken else other for n, (one, other) in enumerate(stretches))
            yield " ".join(filter(None, words))


def _side_by_side(closed: str, open_: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yield the two versions of each stretch. Where only their talk differs, both are the open."""
    one, other = outline(closed, lexicon), outline(open_, lexicon)
    pairs = matches(*(tuple(named(name.term) for name in each.named) for each in (one, other)))
    i = j = 0
    for next_i, next_j in (*pairs, (len(one.named), len(other.named))):
        first, second = one.between(i, next_i), other.between(j, next_j)
        differ = first.named or second.named or first.acts != second.acts
        yield first.words if differ else second.words, second.words
        if next_i < len(one.named):
            a, b = one.named[next_i], other.named[next_j]
            yield b.words if a.term == b.term else a.words, b.words
        i, j = next_i + 1, next_j + 1
