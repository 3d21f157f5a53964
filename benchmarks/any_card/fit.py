"""Fit any card at any number to a language's scripts, and write its weights into the folder."""

import hashlib
from collections.abc import Iterable, Sequence
from random import Random

from fifthcard_engine.utterances import Weights
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import Language
from fifthcard_grammars.vocabularies import ANY_CARD_WEIGHTS

from ..shows.fit import SEED, STAMP, chosen_languages, fitted, general_weights, save
from ..shows.scripts import Script
from ..shows.ways import Way
from .examples import Example, example
from .scripts import dealt, folder, scripts

# Each show is dealt afresh for each of these.
WAYS = (Way.WRITTEN, Way.UNTIMED, Way.SPOKEN, Way.SPOKEN, Way.VOSK, Way.VOSK, Way.GARBLED)
EVIDENCE_DECAY = 6.0  # There are few scripts, so each must count for more.
SMALLEST = 0.05


def all_examples(
    shows: Iterable[Script], spoken: Language, ways: Sequence[Way] = WAYS
) -> list[Example]:
    found, interpreter = [], Interpreter(spoken)
    for script in shows:
        for deal, way in enumerate(ways):
            source = script.file, script.number
            rng = Random(f"{SEED} {source} {deal}")
            found.append(example(dealt(script, spoken, rng), interpreter, way, rng, source))
    return found


def stamp(spoken: Language) -> str:
    """Return a digest of what is fitted to, and of all that is made of one show in each file."""
    shows = [script for script in scripts(spoken) if not script.held_out]
    general = general_weights(spoken, ANY_CARD_WEIGHTS)
    digest = hashlib.sha256(repr((shows, EVIDENCE_DECAY, SMALLEST, *general.items())).encode())
    for each in all_examples({script.file: script for script in shows}.values(), spoken):
        for clue, draft in zip(each.clues, (each.start, *each.truth), strict=False):
            digest.update(repr((sorted(clue.evidence), each.meanings(clue, draft))).encode())
    return digest.hexdigest()


def _pruned(weights: Weights) -> Weights:
    rows = ({n: w for n, w in row.items() if abs(w) >= SMALLEST} for row in weights.values())
    return {feature: row for feature, row in zip(weights, rows, strict=True) if row}


def main() -> None:
    for spoken in chosen_languages("python -m benchmarks.any_card.fit", __doc__):
        data = all_examples((script for script in scripts(spoken) if not script.held_out), spoken)
        if not data:
            print(f"{spoken.name} has no scripts of this trick, and uses the general weights.")
            continue
        weights = fitted(data, general_weights(spoken, ANY_CARD_WEIGHTS), EVIDENCE_DECAY)
        save(_pruned(weights), spoken, ANY_CARD_WEIGHTS)
        (folder(spoken) / STAMP).write_text(stamp(spoken) + "\n", "utf-8")


if __name__ == "__main__":
    main()
