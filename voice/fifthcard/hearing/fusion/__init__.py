"""Making one set of readings, with honest weights, out of what the recognisers heard.

They have two roles. The *closed* one knows only the vocabulary: it seldom skips a sound, but makes
cards out of talk. The *open* one knows any word: its talk is true, but it may skip or invent.

Each is a witness who sometimes slips. A candidate for what was said gets from each the chance that
it would then have heard what it did. How far to trust whom is fitted by `benchmarks.fit_fusion`,
and kept in the language's `fusion.toml`.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.lexicon import Lexicon

from ..recognisers import CLOSED, Alternatives
from .candidates import Opinion, candidates, opinions, traits
from .slips import Gist, slips

MOST_READINGS = 60
Trust = Mapping[str, float]  # The cost of each slip, and these:
TEMPER = "temper"  # A recogniser is surer than it should be, so its weights get this power.
WAVERING = "wavering"  # How quickly its say fades as its opinions spread.


class Roles(NamedTuple):
    """The opinions of each, or none if it is not listening."""

    closed: list[Opinion]
    open: list[Opinion]

    @classmethod
    def of(cls, readings: Mapping[str, Alternatives], lexicon: Lexicon) -> "Roles":
        heard = {name in CLOSED: opinions(each, lexicon) for name, each in readings.items()}
        return cls(closed=heard.get(True, []), open=heard.get(False, []))


def fused(readings: Mapping[str, Alternatives], lexicon: Lexicon) -> Alternatives:
    """Take the readings by recogniser. One that is alone is taken at its word."""
    if len(readings) == 1:
        return next(iter(readings.values()))
    fitted = lexicon.language.tables["fusion"][team(*readings)]
    roles, scored = Roles.of(readings, lexicon), []
    witnesses = [(heard, fitted[role]) for role, heard in roles._asdict().items()]
    for each in candidates(*roles, lexicon):
        score = sum(fitted["prior"][trait] for trait in traits(each, roles.open, lexicon))
        score += sum(_support(each.gist, heard, trust) for heard, trust in witnesses)
        scored += [(text, score + math.log(weight / each.weight)) for text, weight in each.texts]
    return weighed(scored)[:MOST_READINGS]


def team(*names: str) -> str:
    return "_".join(sorted(names, key=lambda name: name not in CLOSED))


def spread(heard: list[Opinion]) -> float:
    """Return the entropy of a recogniser's opinions."""
    return -sum(each.weight * math.log(each.weight) for each in heard)


def _support(said: Gist, heard: list[Opinion], trust: Trust) -> float:
    ways = [
        trust[TEMPER] * math.log(each.weight) - sum(trust[slip] for slip in slips(said, each.gist))
        for each in heard
    ]
    best = max(ways)
    total = best + math.log(sum(math.exp(each - best) for each in ways))
    return total * math.exp(-trust[WAVERING] * spread(heard))
