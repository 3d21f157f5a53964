"""Sound as Parakeet takes it: log mel spectra, a hundred a second, each band standardised."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ....audio.samples import RATE, Samples
from .sizes import BANDS

HOP, WINDOW, FRAME = 160, 400, 512
EMPHASIS = 0.97
# Slaney's mel scale is linear up to a knee, and logarithmic above it.
KNEE_HERTZ, KNEE_MELS, MELS_PER_NEPER = 1000, 15, 27 / np.log(6.4)


def spectra(sound: Samples) -> NDArray[np.float32]:
    emphasised = np.concatenate([sound[:1], sound[1:] - EMPHASIS * sound[:-1]])
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(emphasised, FRAME // 2), FRAME)
    window = np.pad(np.hanning(WINDOW), (FRAME - WINDOW) // 2)
    power = np.abs(np.fft.rfft(frames[::HOP][: len(sound) // HOP] * window)) ** 2
    # Not `@`: the threads that it wakes would spin on the cores that the encoder needs next.
    logs = np.log(np.einsum("tf,bf->tb", power.astype(np.float32), _filters()) + 2**-24)
    return np.asarray((logs - logs.mean(axis=0)) / (logs.std(axis=0, ddof=1) + 1e-5), np.float32)


@cache
def _filters() -> NDArray[np.float32]:
    """Return a triangle of unit area for each band."""
    mels = np.linspace(0, KNEE_MELS + np.log(RATE / 2 / KNEE_HERTZ) * MELS_PER_NEPER, BANDS + 2)
    above = np.exp((mels - KNEE_MELS) / MELS_PER_NEPER)
    edges = KNEE_HERTZ * np.where(mels < KNEE_MELS, mels / KNEE_MELS, above)
    hertz = np.fft.rfftfreq(FRAME, 1 / RATE)
    corners = np.lib.stride_tricks.sliding_window_view(edges, 3)
    triangles = [np.interp(hertz, each, [0, 2 / (each[2] - each[0]), 0]) for each in corners]
    return np.array(triangles, np.float32)
