"""Fit how far fusion trusts each recogniser, on a corpus whose manifest gives each clip's text."""

import argparse
import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomlkit
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax
from tqdm import tqdm

import fifthcard_grammars
from fifthcard.hearing.fusion import TEMPER, WAVERING, Roles, spread, team
from fifthcard.hearing.fusion.candidates import TRAITS, Opinion, candidates, traits
from fifthcard.hearing.fusion.slips import (
    HALVED,
    INVENTED,
    MISSED,
    OTHER_CARD,
    OTHER_RANK,
    OTHER_SUIT,
    SLIPS,
    Gist,
    Sort,
    gist,
    slips,
)
from fifthcard.hearing.recognisers import NAMES
from fifthcard_engine.utterances import Origin, Vocabulary
from fifthcard_grammars.interpreter import ODD, Interpreter, odd_cards
from fifthcard_grammars.language import language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.parser import parse

from . import corpus, scripts, tapes

Array = NDArray[np.float64]
TEAMS = (("vosk", "parakeet"), ("vosk", "moonshine"))
HEADING = "# Written by `python -m benchmarks.fit_fusion`. Costs and priors are logarithms.\n"
# The fit starts from these and is drawn back to them, so they stand where a corpus says nothing.
# No corpus has lost sound: a mark of it from either recogniser is believed.
USUAL = {TEMPER: 0.7, WAVERING: 0.0} | dict.fromkeys(SLIPS, 5.0)
USUAL |= {MISSED[Sort.LOSS]: 0.0, INVENTED[Sort.LOSS]: 2.0}
# Other voices will trouble the recognisers in other ways. So neither is made surer than it is, and
# neither may overrule the other on a card of which both are sure.
LIMITS = {TEMPER: (0, 1)} | dict.fromkeys((OTHER_RANK, OTHER_SUIT, OTHER_CARD), (5, 5))
STRAY = 2.0  # How far a number is expected to end from where it starts.
# What a candidate is worth for each slip that it is from the truth. Half a card is a fair guess at
# the whole, and a stray half in talk does little harm.
WORTH = {HALVED: 1 / 13, MISSED[Sort.HALF]: 0.3, INVENTED[Sort.HALF]: 0.3}
WORTHLESS = 1e-4


class Witness(NamedTuple):
    evidence: Array  # By candidate and opinion: its log weight, then minus each slip's count.
    spread: float


class Example(NamedTuple):
    """One utterance. Each array has a row for each candidate."""

    witnesses: list[Witness]
    traits: Array  # How many it has of each.
    discount: Array  # The log of what the interpreter will multiply its weight by.
    worth: Array  # As a log.


def examples(
    clip: corpus.Clip, tape: tapes.Tape, names: Sequence[str], lexicon: Lexicon
) -> Iterator[Example]:
    said = [Roles.of(readings, lexicon) for _, readings in tape.utterances(names) if readings]
    said = [roles for roles in said if sum(map(bool, roles)) == len(names)]
    # By sentences, since a gist does not keep the order of commands that follow one another.
    points = (point for each in re.split("[.!?]", clip.text) for point in gist(each, lexicon))
    for roles, truth in zip(said, _shared_out(tuple(points), said), strict=True):
        options = candidates(*roles, lexicon)
        tokens = [parse(each.texts[0][0], lexicon, Origin.VOICE) for each in options]
        marks = [traits(each, roles.open, lexicon) for each in options]
        errors = [slips(truth, each.gist) for each in options]
        yield Example(
            [_witness(options, heard) for heard in roles if heard],
            np.array([[each.count(trait) for trait in TRAITS] for each in marks]),
            np.array([odd_cards(each, lexicon) * math.log(ODD) for each in tokens]),
            np.array([sum(math.log(WORTH.get(s, WORTHLESS)) for s in each) for each in errors]),
        )


def fit(taught: Sequence[Example], witnesses: int) -> Array:
    start = np.array([*[0.0] * len(TRAITS), *list(USUAL.values()) * witnesses])

    def loss(numbers: Array) -> tuple[float, Array]:
        total, slope = np.sum((numbers - start) ** 2) / STRAY**2 / 2, (numbers - start) / STRAY**2
        for example in taught:
            surprise, its_slope = surprised(numbers, example)
            total, slope = total + surprise, slope + its_slope
        return total, slope

    limits = [LIMITS.get(name, (0, None)) for name in USUAL]
    bounds = [(None, None)] * len(TRAITS) + limits * witnesses
    return np.asarray(minimize(loss, start, jac=True, bounds=bounds, tol=1e-5).x)


def surprised(numbers: Array, example: Example) -> tuple[float, Array]:
    """Return minus the log of what the fused readings are worth, and its slope."""
    scores, slopes = example.traits @ numbers[: len(TRAITS)] + example.discount, [example.traits]
    trusts = numbers[len(TRAITS) :].reshape(-1, len(USUAL))
    for (evidence, its_spread), trust in zip(example.witnesses, trusts, strict=True):
        ways, say = evidence @ np.delete(trust, 1), math.exp(-trust[1] * its_spread)
        support = np.logaddexp.reduce(ways, axis=1)
        slope = say * np.einsum("co,coe->ce", np.exp(ways - support[:, None]), evidence)
        scores = scores + say * support
        slopes.append(np.insert(slope, 1, -its_spread * say * support, axis=1))
    credited = scores + example.worth
    surprise = np.logaddexp.reduce(scores) - np.logaddexp.reduce(credited)
    return surprise, (softmax(scores) - softmax(credited)) @ np.hstack(slopes)


def table(numbers: Array, roles: Sequence[str]) -> dict[str, dict[str, float]]:
    rounded = iter(np.round(numbers, 2).tolist())
    found = {"prior": {trait: next(rounded) for trait in TRAITS}}
    return found | {role: {name: next(rounded) for name in USUAL} for role in roles}


def _witness(options: list[Opinion], heard: list[Opinion]) -> Witness:
    evidence = np.zeros((len(options), len(heard), 1 + len(SLIPS)))
    evidence[:, :, 0] = np.log([each.weight for each in heard])
    for row, option in zip(evidence, options, strict=True):
        for cell, each in zip(row, heard, strict=True):
            for slip in slips(option.gist, each.gist):
                cell[1 + SLIPS.index(slip)] -= 1
    return Witness(evidence, spread(heard))


def _shared_out(truth: Gist, said: list[Roles]) -> list[Gist]:
    """Cut what a clip says into its utterances, in the way that best fits what was heard."""
    if not said:
        return []

    def misfit(parts: list[Gist]) -> int:
        pairs = zip(parts, said, strict=True)
        return sum(
            len(slips(part, each[0].gist)) for part, roles in pairs for each in roles if each
        )

    cuts = combinations_with_replacement(range(len(truth) + 1), len(said) - 1)
    return min(([truth[a:b] for a, b in pairwise((0, *c, len(truth)))] for c in cuts), key=misfit)


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.fit_fusion", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    own = scripts.CUE, scripts.HOLD
    lexicon = Interpreter(language(options.language), *own).lexicon(Vocabulary.SHOW)
    clips = tqdm(corpus.load(options.corpus), disable=None, leave=False)
    taped = [(clip, tapes.tape(clip.path, NAMES, *own)) for clip in clips]
    fitted = {}
    for names in TEAMS:
        taught = [each for pair in taped for each in examples(*pair, names, lexicon)]
        fitted[team(*names)] = table(fit(taught, len(names)), Roles._fields)
        print(f"{' and '.join(names)}: fitted on {len(taught)} utterances")
    folder = Path(fifthcard_grammars.__file__).parent / "languages" / options.language
    (folder / "fusion.toml").write_text(HEADING + tomlkit.dumps({"fusion": fitted}), "utf-8")


if __name__ == "__main__":
    main()
