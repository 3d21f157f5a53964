"""Gentle noise suppression. Anything stronger harms the consonants more than it helps."""

import numpy as np
from numpy.typing import NDArray

from .samples import RATE, Samples

HOP = 256
FRAME = 2 * HOP
MEMORY = 5 * RATE // HOP  # Frames from which the noise is judged.
NOISE_PERCENTILE = 30
REJUDGE_EVERY = 12
FLOOR = 0.3  # The least gain.
INERTIA = 0.9
OVER = 1.6  # A crowd is often louder than its usual level.


class Denoiser:
    """A Wiener filter with Ephraim and Malah's decision-directed estimate of speech to noise."""

    def __init__(self) -> None:
        bins = FRAME // 2 + 1
        self._window = np.sqrt(np.hanning(FRAME + 1)[:-1])
        self._input, self._overlap = np.zeros(HOP), np.zeros(HOP)
        self._history = np.zeros((MEMORY, bins), np.float32)
        self._smoothed, self._noise, self._speech = np.zeros((3, bins))
        self._frames = 0

    def __call__(self, samples: Samples) -> Samples:
        """Take a whole number of hops and return as many, one hop late."""
        return np.concatenate([self._hop(hop) for hop in samples.reshape(-1, HOP)])

    def _hop(self, hop: Samples) -> Samples:
        spectrum = np.fft.rfft(np.concatenate([self._input, hop]) * self._window)
        power = spectrum.real**2 + spectrum.imag**2
        self._learn(power)
        excess = np.maximum(power - self._noise, 0)
        ratio = (INERTIA * self._speech + (1 - INERTIA) * excess) / self._noise
        gain = np.maximum(ratio / (1 + ratio), FLOOR)
        self._speech = gain**2 * power
        frame = np.fft.irfft(spectrum * gain) * self._window
        done, self._overlap, self._input = (
            self._overlap + frame[:HOP],
            frame[HOP:],
            hop.astype(float),
        )
        return np.asarray(done, np.float32)

    def _learn(self, power: NDArray[np.float64]) -> None:
        self._smoothed = 0.7 * self._smoothed + 0.3 * power if self._frames else power
        self._history[self._frames % MEMORY] = self._smoothed
        self._frames += 1
        if self._frames < REJUDGE_EVERY or not self._frames % REJUDGE_EVERY:
            known = self._history[: self._frames]
            rank = len(known) * NOISE_PERCENTILE // 100
            self._noise = OVER * np.partition(known, rank, axis=0)[rank] + 1e-14
