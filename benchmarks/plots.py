"""The benchmark's pictures."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import beta

from .calibration import Claim, bands
from .scoring import Runs

COLOURS = {
    "at_once": "#2e7d5b",
    "read_back": "#8cc4a8",
    "asked": "#e3bf6b",
    "silent": "#c9c9c9",
    "wrong": "#c8102e",
}
RAREST = 1e-5


def rounds(runs: Runs, path: Path) -> None:
    rooms = list(dict.fromkeys(room for room, _ in runs))
    figure = Figure(figsize=(10, 2.6), layout="constrained")
    panels = figure.subplots(1, len(rooms), sharey=True, squeeze=False)[0]
    for room, axes in zip(rooms, panels, strict=True):
        scores = {name: run.score() for (at, name), run in reversed(runs.items()) if at == room}
        left = np.zeros(len(scores))
        for outcome, colour in COLOURS.items():
            counts = [getattr(score, outcome) for score in scores.values()]
            label = outcome.replace("_", " ")
            axes.barh(list(scores), counts, left=left, color=colour, label=label)
            left += counts
        axes.set(title=room, xlabel="rounds", xlim=(0, left.max()))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    figure.savefig(path, dpi=110)


def honesty(claims: Mapping[str, Sequence[Claim]], path: Path) -> None:
    """Each bar is a 90% interval. One with no dot on it had no wrong card."""
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    panels = figure.subplots(1, len(claims), sharey=True, squeeze=False)[0]
    for (title, made), axes in zip(claims.items(), panels, strict=True):
        axes.plot([RAREST, 1], [RAREST, 1], color=COLOURS["silent"])
        for _, count, expected, wrong in (band for band in bands(made) if band.claims):
            doubt = max(expected / count, RAREST)
            least = beta.ppf(0.05, wrong, count - wrong + 1) if wrong else RAREST
            most = beta.ppf(0.95, wrong + 1, count - wrong) if wrong < count else 1
            axes.plot([doubt, doubt], [least, most], color=COLOURS["read_back"])
            axes.plot(doubt, wrong / count or np.nan, "o", color=COLOURS["at_once"])
        axes.set(title=title, xscale="log", yscale="log", xlabel="its doubt of a card")
    panels[0].set(ylabel="share that were wrong")
    figure.savefig(path, dpi=110)
