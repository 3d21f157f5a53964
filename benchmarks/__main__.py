"""Compare fifthcard with its peers on a corpus of spoken rounds."""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from . import corpus, scoring
from .scoring import Run
from .systems import SYSTEMS
from .workers import in_parallel

Runs = dict[tuple[str, str], Run]  # By room and system.
HEADINGS = (
    "Room|System|Right|Of those, read back|Wrong|Asked|Silent|False cards|Delay, median|95th|CPU"
    "|Peak MB"
)
USUAL = ["both", "vosk", "moonshine", "plain"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=USUAL)
    parser.add_argument("--after-talk", action="store_true", help="put talk before each round")
    parser.add_argument("--held-out", nargs="+", metavar="VOICE", help="also score these alone")
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    parser.add_argument("--plot", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.corpus and not (options.corpus / "manifest.csv").is_file():
        parser.error(f"{options.corpus} has no manifest.csv")

    with tempfile.TemporaryDirectory() as scratch:
        clips = corpus.load(options.corpus)
        if options.after_talk:
            clips = corpus.after_talk(clips, Path(scratch))
        runs = _run_all(options.systems, clips, options.jobs)
    report(runs, options.held_out or [])
    if options.plot:
        _plot(runs, options.plot)


def report(runs: Runs, held_out: list[str]) -> None:
    _print_table(runs)
    if held_out:
        print(f"\nOnly {', '.join(held_out)}:\n")
        _print_table(runs, held_out)
    for (room, name), run in runs.items():
        # A held-out voice's failures are not named, so that nobody is tempted to tune for them.
        score = run.score([clip.voice for clip, _ in run.outcomes if clip.voice not in held_out])
        if name.startswith("fifthcard") and (score.misses or score.false_reveals):
            print(f"\n{name}, {room}: wrong in {score.misses}; {score.false_reveals} from talk")


def _run_all(systems: list[str], clips: list[corpus.Clip], jobs: int | None) -> Runs:
    tasks = {
        (room, title): (make, [clip for clip in clips if clip.room == room])
        for room in dict.fromkeys(clip.room for clip in clips)
        for title, make in (SYSTEMS[name] for name in systems)
    }
    runs = in_parallel(scoring.run, list(tasks.values()), jobs, apart=True)
    return dict(zip(tasks, runs, strict=True))


def _print_table(runs: Runs, voices: list[str] | None = None) -> None:
    print(f"| {HEADINGS.replace('|', ' | ')} |\n|{'---|' * len(HEADINGS.split('|'))}")
    for (room, name), run in runs.items():
        s = run.score(voices)
        delays = [f"{np.percentile(s.delays, p):.2f} s" if s.delays else "" for p in (50, 95)]
        counts = (s.read_back, s.wrong, s.asked, s.silent, s.false_cards)
        costs = (f"{run.cpu:.3f}", round(run.megabytes))
        cells = (room, name, f"{s.right} of {s.rounds}", *counts, *delays, *costs)
        print(f"| {' | '.join(map(str, cells))} |")


def _plot(runs: Runs, path: Path) -> None:
    from matplotlib.figure import Figure

    colours = {
        "at_once": "#2e7d5b",
        "read_back": "#8cc4a8",
        "asked": "#e3bf6b",
        "silent": "#c9c9c9",
        "wrong": "#c8102e",
    }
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
            axes.barh(
                list(scores), counts, left=left, color=colour, label=outcome.replace("_", " ")
            )
            left += counts
        axes.set(title=room, xlabel="rounds", xlim=(0, left.max()))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    main()
