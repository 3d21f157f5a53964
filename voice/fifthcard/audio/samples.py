"""The one form that sound takes inside fifthcard: mono floats at 16 kHz."""

import math
from typing import NamedTuple

import av
import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Samples = NDArray[np.float32]


class Block(NamedTuple):
    samples: Samples
    after_gap: bool = False  # Audio was lost just before it.


class Converter:
    """Mixes down and resamples a stream."""

    def __init__(self, rate: int, to: int = RATE) -> None:
        self.rate = rate
        self._resampler = av.AudioResampler("flt", "mono", to) if rate != to else None
        self._likeness: Samples | None = None

    def __call__(self, channels: Samples) -> Samples:
        """Take an array with one row for each channel."""
        mono = self._mixed(np.nan_to_num(channels, posinf=1.0, neginf=-1.0))
        if self._resampler is None or not mono.size:
            return mono
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(mono[None]), "flt", "mono")
        frame.sample_rate = self.rate
        return _joined(self._resampler.resample(frame))

    def rest(self) -> Samples:
        return _joined(self._resampler.resample(None) if self._resampler else [])

    def _mixed(self, channels: Samples) -> Samples:
        """Average the channels that carry sound, turning over any that is wired backwards."""
        if len(channels) == 1:
            return np.asarray(channels[0], np.float32)
        likeness = channels @ channels.T
        if self._likeness is not None and self._likeness.shape == likeness.shape:
            likeness += 0.99 * self._likeness
        self._likeness, power = likeness, likeness.diagonal()
        alike = likeness[power.argmax()] / (np.sqrt(power * power.max()) + 1e-20)
        live = max(1.0, float(np.sqrt(power / (power.max() + 1e-20)).sum()))
        return np.asarray(np.where(alike < -0.5, -1, 1) @ channels / live, np.float32)


def _joined(frames: list[av.AudioFrame]) -> Samples:
    parts = [np.zeros(0), *(frame.to_ndarray()[0] for frame in frames)]
    return np.concatenate(parts, dtype=np.float32)


def pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).round().astype("<i2").tobytes()


def from_pcm(data: bytes, channels: int = 1) -> Samples:
    return np.asarray(np.frombuffer(data, "<i2").reshape(-1, channels).T / 32768, np.float32)


def decibels(samples: Samples) -> float:
    """Return the level below full scale, no lower than -120."""
    return 10 * math.log10(float(samples @ samples) / max(1, len(samples)) + 1e-12)
