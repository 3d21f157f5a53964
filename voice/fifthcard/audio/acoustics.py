"""Measuring a room from what the microphone hears."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .samples import RATE, Samples, decibels

FRAME = RATE // 50
FULL_SCALE = 0.98
INAUDIBLE = -60.0
ABOVE_NOISE = 8.0
DECAY = 30.0  # An echo this far below the voice is not taken for speech.


@dataclass(frozen=True, slots=True)
class Levels:
    speech: float  # Decibels below full scale.
    clipped: float  # The share of samples.


def _frames(samples: Samples) -> list[float]:
    return [decibels(each) for each in samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)]


def noise(samples: Samples) -> float:
    return float(np.median(_frames(samples) or [decibels(samples)]))


def levels(samples: Samples) -> Levels:
    """Take the speech to be the loudest twentieth of the time."""
    speech = float(np.percentile(_frames(samples) or [decibels(samples)], 95))
    return Levels(speech, float((np.abs(samples) >= FULL_SCALE).sum() / max(1, len(samples))))


def ring(heard: Sequence[tuple[float, float]], stopped_at: float, floor: float) -> float | None:
    """Return how long after `stopped_at` a sound was still heard, or None if it never was.

    `heard` holds the time and the level of each block.
    """
    peak = max((level for _, level in heard), default=INAUDIBLE)
    audible = max(floor + ABOVE_NOISE, peak - DECAY, INAUDIBLE)
    if peak < audible + 3:
        return None
    last = stopped_at
    for at, level in heard:
        if level > audible and last < at < last + 0.3:  # A later sound is somebody else's.
            last = at
    return last - stopped_at
