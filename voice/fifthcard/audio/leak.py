"""Telling whether the microphone hears a clip that we are playing, even under other sounds."""

from typing import NamedTuple

import numpy as np

from .microphone import Capture
from .player import CLIP_RATE
from .samples import RATE, Converter, from_pcm

EARLIEST, LATEST = -0.5, 1.5  # Seconds from a clip's start to its sound, by our rough clocks.
BAND = 300, 3400  # In hertz. Any earpiece and any microphone carry this much.
STANDS_OUT = 12.0  # In standard deviations. Other speech scores about 6, and a leak 20 to 80.


class Played(NamedTuple):
    clip: bytes
    at: float  # On the monotonic clock.


def leaks(played: Played, heard: list[Capture]) -> bool:
    return likeness(played, heard) > STANDS_OUT


def likeness(played: Played, heard: list[Capture]) -> float:
    """Return how far the best match of the two waveforms stands out from those at other delays.

    Only phases are compared (GCC-PHAT), so neither loudness nor a loud vowel counts for anything.
    """
    clip = Converter(CLIP_RATE)(from_pcm(played.clip))
    start, delays = played.at + EARLIEST, round((LATEST - EARLIEST) * RATE)
    if not (heard := [each for each in heard if each.at > start]):
        return 0.0
    before = np.zeros(1 + round((heard[0].at - start) * RATE))
    sound = np.concatenate([before, *(each.block.samples for each in heard)])
    size = 1 << (len(clip) + delays).bit_length()
    cross = np.fft.rfft(sound[: len(clip) + delays], size) * np.fft.rfft(clip, size).conj()
    hertz = np.fft.rfftfreq(size, 1 / RATE)
    phases = np.where((BAND[0] < hertz) & (hertz < BAND[1]), cross / (np.abs(cross) + 1e-20), 0)
    match = np.fft.irfft(phases, size)[: min(delays, len(sound))]
    return float(np.abs(match).max() / (match.std() + 1e-20))
