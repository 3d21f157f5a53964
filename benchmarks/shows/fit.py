"""Fit the weights of the meanings to each language's scripts, and write them into its folder.

English also fits the general weights. Any other language fits only its words, on top of those.
"""

import argparse
import gc
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize

from fifthcard_engine.entry.clues import IN_WORDS
from fifthcard_engine.entry.meanings import meanings
from fifthcard_engine.utterances import Weights
from fifthcard_grammars.language import ENGLISH, LANGUAGES, Language, codes, language
from fifthcard_grammars.vocabularies import WEIGHTS

from .examples import Example, examples
from .lattice import Floats, Labelled, Lattice
from .scripts import Script, folder, scripts
from .ways import Way

SEED = 1
FEWEST_ROUNDS = 5  # Evidence that fewer rounds have is not kept.
# How hard weights are pulled toward nothing. Evidence comes in many pieces that say much the same.
EVIDENCE_DECAY, FACT_DECAY = 50.0, 6.0
STEPS = (25, 90)  # For the first fit, which only guides the second, and for that.
SMALLEST = 0.02
IN_A_DRILL = f"{IN_WORDS} in a drill"
STAMP = "fitted-to.sha256"


def all_examples(shows: Iterable[Script], spoken: Language) -> list[Example]:
    return [
        _as_a_drill(example) if script.is_drill else example
        for script in shows
        for way in _ways(script)
        for example in examples(script, spoken, way, _rng(script, way))
    ]


def general_weights(spoken: Language, name: str = WEIGHTS) -> Weights:
    """Return the weights that a language's fit builds on, and leaves as they are."""
    return {} if spoken.code == ENGLISH else json.loads((LANGUAGES / name).read_text("utf-8"))


def fitted(
    data: Sequence[Labelled], general: Weights, evidence_decay: float = EVIDENCE_DECAY
) -> Weights:
    rounds: dict[str, set[object]] = defaultdict(set)
    for example in data:
        for piece in {piece for clue in example.clues for piece in clue.evidence}:
            rounds[piece].add(example.source)
    common = {piece for piece, sources in rounds.items() if len(sources) >= FEWEST_ROUNDS}
    weights = general
    for steps in STEPS:
        lattice = Lattice(data, common | general.keys(), weights)
        weights = _improved(weights, lattice, steps, evidence_decay, only_words=bool(general))
    return {feature: row for feature, row in weights.items() if feature != IN_A_DRILL}


def stamp(spoken: Language) -> str:
    """Return a digest of what is fitted to, and of all that is made of one show in each file."""
    shows = [script for script in scripts(spoken) if not script.held_out]
    digest = hashlib.sha256(repr([*shows, *general_weights(spoken).items()]).encode())
    for scene, clues, truth, _ in all_examples({s.file: s for s in shows}.values(), spoken):
        for clue, draft in zip(clues[1:], truth, strict=False):
            weighed = [(each.names, each.facts) for each in meanings(clue, draft, scene)]
            digest.update(repr((sorted(clue.evidence), weighed)).encode())
    return digest.hexdigest()


def _as_a_drill(example: Example) -> Example:
    """Drills are full of slips. This evidence takes the blame for that, and no show has it."""
    marked = (
        c._replace(evidence=(*c.evidence, IN_A_DRILL)) if c.evidence else c for c in example.clues
    )
    return example._replace(clues=list(marked))


def _ways(script: Script) -> list[Way]:
    """Every show is heard in three ways, which are taken in turn."""
    pairs = (Way.SPOKEN, Way.PATCHY), (Way.VOSK, Way.GARBLED, Way.UNTIMED)
    if script.is_drill:
        return [Way.WRITTEN, Way.SPOKEN, (Way.UNTIMED, Way.VOSK)[script.number % 2]]
    return [Way.WRITTEN, *(ways[script.number % len(ways)] for ways in pairs)]


def _rng(script: Script, way: Way) -> Random:
    return Random(f"{SEED} {script.file} {script.number} {way}")


def _improved(
    start: Weights, lattice: Lattice, steps: int, evidence_decay: float, only_words: bool
) -> Weights:
    features, names = list(lattice.features), list(lattice.names)
    decay = np.array([[evidence_decay if f in lattice.common else FACT_DECAY] for f in features])
    # Common features would otherwise take the first hundreds of steps for themselves.
    scale = 1 / np.sqrt(decay + lattice.counts() * 0.02)
    free = np.array([[_in_words(f) or not only_words] for f in features])
    first = np.array([[start.get(f, {}).get(name, 0.0) for name in names] for f in features])

    def table_of(flat: Floats) -> Floats:
        return np.where(free, flat.reshape(lattice.shape) * scale, first)

    def loss(flat: Floats) -> tuple[float, Floats]:
        table = table_of(flat)
        value, gradient = lattice.loss(table)
        return value + float((decay * table**2).sum()) / 2, (
            (gradient + decay * table) * scale * free
        ).ravel()

    best = minimize(
        loss,
        (first / scale).ravel(),
        method="L-BFGS-B",
        jac=True,
        options={"maxiter": steps, "maxcor": 6},
    )
    print(f"Loss {best.fun:.0f} after {best.nit} steps, with {len(features)} features.", flush=True)
    rows = table_of(best.x).round(2).tolist()
    kept = ({n: w for n, w in zip(names, row, strict=True) if abs(w) >= SMALLEST} for row in rows)
    return {feature: row for feature, row in zip(features, kept, strict=True) if row}


def _in_words(feature: str) -> bool:
    return feature.startswith(f"{IN_WORDS} ")


def _write(path: Path, weights: Weights) -> None:
    compact = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode
    lines = (f"{compact(feature)}:{compact(weights[feature])}" for feature in sorted(weights))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def save(weights: Weights, spoken: Language, name: str = WEIGHTS) -> None:
    root = Path(str(LANGUAGES))
    if spoken.code == ENGLISH:
        _write(root / name, {f: row for f, row in weights.items() if not _in_words(f)})
    _write(root / spoken.code / name, {f: row for f, row in weights.items() if _in_words(f)})


def chosen_languages(command: str, description: str | None) -> list[Language]:
    parser = argparse.ArgumentParser(command, description=description)
    parser.add_argument("--language", nargs="+", choices=codes(drafts=True), default=codes())
    chosen = parser.parse_args().language
    return [language(code) for code in codes(drafts=True) if code in chosen]


def main() -> None:
    gc.disable()  # Millions of small objects are made, and all are kept.
    for spoken in chosen_languages("python -m benchmarks.shows.fit", __doc__):
        data = all_examples((s for s in scripts(spoken) if not s.held_out), spoken)
        if not data:
            raise SystemExit(f"There are no scripts to fit in {folder(spoken)}.")
        save(fitted(data, general_weights(spoken)), spoken)
        (folder(spoken).parent / STAMP).write_text(stamp(spoken) + "\n", "utf-8")


if __name__ == "__main__":
    main()
