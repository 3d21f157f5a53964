"""Compare fifthcard with its peers on a corpus of spoken rounds. It carries on where it stopped."""

import argparse
import tempfile
from pathlib import Path

import numpy as np

from . import calibration, corpus, plots
from .scoring import Run, Runs
from .systems import SYSTEMS, Measured, measured
from .workers import in_parallel

HEADINGS = (
    "Room|System|Right|Of those, read back|Wrong|Asked|Silent|False cards|Delay, median|95th|CPU"
)
USUAL = ["parakeet", "moonshine", "vosk", "plain"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("corpus", type=Path, help="`python -m benchmarks.corpus` makes one")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=USUAL)
    parser.add_argument("--after-talk", action="store_true", help="put talk before each round")
    parser.add_argument("--held-out", nargs="+", metavar="VOICE", help="also score these alone")
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    parser.add_argument("--plots", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    if not (options.corpus / corpus.MANIFEST).is_file():
        parser.error(f"{options.corpus} has no {corpus.MANIFEST}")

    with tempfile.TemporaryDirectory() as scratch:
        clips = corpus.load(options.corpus)
        if options.after_talk:
            clips = corpus.after_talk(clips, Path(scratch))
        results = in_parallel(measured, [(clip, options.systems) for clip in clips], options.jobs)
    runs = by_room(clips, results)
    report(runs, options.held_out or [])
    if options.plots:
        plots.rounds(runs, options.plots / "benchmark.png")
        plots.honesty(_claims(runs), options.plots / "calibration.png")


def by_room(clips: list[corpus.Clip], results: list[dict[str, Measured]]) -> Runs:
    runs: Runs = {}
    for clip, systems in zip(clips, results, strict=True):
        for title, result in systems.items():
            runs.setdefault((clip.room, title), Run()).results.append((clip, result))
    return runs


def report(runs: Runs, held_out: list[str]) -> None:
    _print_table(runs)
    if held_out:
        print(f"\nOnly {', '.join(held_out)}:\n")
        _print_table(runs, held_out)
    print(
        "\n| System | Sure of a card, at least | Cards | Expected wrong | Wrong |\n"
        + "|---" * 5
        + "|"
    )
    for title, claims in _claims(runs).items():
        for least, count, expected, wrong in calibration.bands(claims):
            print(f"| {title} | {least:.1%} | {count} | {expected:.1f} | {wrong} |")
    for (room, name), run in runs.items():
        # A held-out voice's failures are not named, so that nobody is tempted to tune for them.
        score = run.score([clip.voice for clip, _ in run.results if clip.voice not in held_out])
        if name.startswith("fifthcard") and (score.misses or score.false_reveals):
            print(f"\n{name}, {room}: wrong in {score.misses}; {score.false_reveals} from talk")


def _claims(runs: Runs) -> dict[str, list[calibration.Claim]]:
    claims: dict[str, list[calibration.Claim]] = {}
    for (_, title), run in runs.items():
        claims.setdefault(title, []).extend(c for _, result in run.results for c in result.claims)
    return {title: made for title, made in claims.items() if made}


def _print_table(runs: Runs, voices: list[str] | None = None) -> None:
    print(f"| {HEADINGS.replace('|', ' | ')} |\n|{'---|' * len(HEADINGS.split('|'))}")
    for (room, name), run in runs.items():
        s = run.score(voices)
        delays = [f"{np.percentile(s.delays, p):.2f} s" if s.delays else "" for p in (50, 95)]
        counts = (s.read_back, s.wrong, s.asked, s.silent, s.false_cards)
        cells = (room, name, f"{s.right} of {s.rounds}", *counts, *delays, f"{run.cpu:.3f}")
        print(f"| {' | '.join(map(str, cells))} |")


if __name__ == "__main__":
    main()
