"""Compare fifthcard with its peers on a corpus of spoken rounds."""

import argparse
import multiprocessing
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from tests.support.model import model_folder

from . import corpus, scoring, systems
from .scoring import Run

Runs = dict[tuple[str, str], Run]
HEADINGS = "Room|System|Right|Wrong|Asked|Silent|False cards|Delay, median|95th|CPU|Peak MB"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("corpus", nargs="?", type=Path, help="by default it makes a small one")
    parser.add_argument("--whisper", nargs="?", const="base", metavar="MODEL", help="add Whisper")
    parser.add_argument("--quick", action="store_true", help="leave out open-vocabulary Vosk")
    parser.add_argument("--after-talk", action="store_true", help="put talk before each round")
    parser.add_argument("--held-out", nargs="+", metavar="VOICE", help="also score these alone")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.corpus and not (options.corpus / "manifest.csv").is_file():
        parser.error(f"{options.corpus} has no manifest.csv")

    model = model_folder()
    makers: dict[str, Callable[[], systems.System]] = {
        "fifthcard": partial(systems.product, model),
        "Vosk, plain grammar": partial(systems.plain_vosk, model),
    }
    if not options.quick:
        makers["Vosk, open vocabulary"] = partial(systems.plain_vosk, model, grammar=False)
    if options.whisper:
        makers["Whisper base"] = partial(systems.whisper, options.whisper)
    with tempfile.TemporaryDirectory() as scratch:
        clips = corpus.load(options.corpus) if options.corpus else corpus.synthesise(Path(scratch))
        if options.after_talk:
            clips = corpus.after_talk(clips, Path(scratch))
        runs = _run_all(makers, clips)
    _print_table(runs)
    for name in makers:
        if delays := [d for key, run in runs.items() if key[1] == name for d in run.score().delays]:
            median, late = np.percentile(delays, (50, 95))
            print(f"\nDelay of {name} over all rooms: median {median:.2f} s, 95th {late:.2f} s")
    if options.held_out:
        print(f"\nOnly {', '.join(options.held_out)}:\n")
        _print_table(runs, options.held_out)
    for (room, name), run in runs.items():
        if name == "fifthcard" and ((score := run.score()).misses or score.false_reveals):
            print(f"\n{room}: wrong in {score.misses}; {score.false_reveals} reveals from talk")
    if options.plot:
        _plot(runs, options.plot)


def _run_all(makers: dict[str, Callable[[], systems.System]], clips: list[corpus.Clip]) -> Runs:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    rooms = dict.fromkeys(clip.room for clip in clips)
    fresh = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(mp_context=fresh, max_tasks_per_child=1) as pool:
        jobs = {
            (room, name): pool.submit(scoring.run, make, [c for c in clips if c.room == room])
            for room in rooms
            for name, make in makers.items()
        }
        return {key: job.result() for key, job in jobs.items()}


def _print_table(runs: Runs, voices: list[str] | None = None) -> None:
    print(f"| {HEADINGS.replace('|', ' | ')} |\n|{'---|' * len(HEADINGS.split('|'))}")
    for (room, name), run in runs.items():
        s = run.score(voices)
        delays = [f"{np.percentile(s.delays, p):.2f} s" if s.delays else "" for p in (50, 95)]
        counts = (f"{s.right} of {s.rounds}", s.wrong, s.asked, s.silent, s.false_cards)
        cells = (room, name, *counts, *delays, f"{run.cpu:.3f}", round(run.megabytes))
        print(f"| {' | '.join(map(str, cells))} |")


def _plot(runs: Runs, path: Path) -> None:
    from matplotlib.figure import Figure

    colours = {"right": "#2e7d5b", "asked": "#e3bf6b", "silent": "#c9c9c9", "wrong": "#c8102e"}
    rooms = list(dict.fromkeys(room for room, _ in runs))
    figure = Figure(figsize=(10, 2.6), layout="constrained")
    for room, axes in zip(
        rooms, figure.subplots(1, len(rooms), sharey=True, squeeze=False)[0], strict=True
    ):
        scores = {
            name: run.score() for (where, name), run in reversed(runs.items()) if where == room
        }
        left = np.zeros(len(scores))
        for outcome, colour in colours.items():
            counts = [getattr(score, outcome) for score in scores.values()]
            axes.barh(list(scores), counts, left=left, color=colour, label=outcome)
            left += counts
        axes.set(title=room, xlabel="rounds", xlim=(0, left.max()))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    main()
