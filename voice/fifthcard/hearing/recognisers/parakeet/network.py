"""Parakeet's three networks, run by onnxruntime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ....audio.samples import Samples
from ..steered.runtime import session
from .sizes import BLANK, HEADS, MEMORY, WIDTH
from .spectra import HOP, spectra

THREADS = 2
SUBSAMPLING = 8  # Spectra to a frame.
FRAME = SUBSAMPLING * HOP  # In samples.
Array = NDArray[np.float32]
Tokens = tuple[int, ...]


class Network:
    def __init__(self, encoder: Path, predictor: Path, joint: Path) -> None:
        self._encoder = session(encoder, THREADS)
        self.predictor, self.joint = session(predictor), session(joint)

    def frames(self, sound: Samples) -> Array:
        heard = spectra(sound)
        count = -(-len(heard) // SUBSAMPLING)
        angles = np.outer(np.arange(1 - count, count), 1e-4 ** (np.arange(0, WIDTH, 2) / WIDTH))
        distances = np.dstack([np.sin(angles), np.cos(angles)]).reshape(-1, WIDTH)
        pairs = np.subtract.outer(np.arange(count), np.arange(count)) + count - 1
        feed = {
            "spectra": heard,
            "distances": distances.astype(np.float32),
            "pairs": np.tile(pairs.astype(np.int64), (HEADS, 1, 1)),
        }
        return np.asarray(self._encoder.run(None, feed)[0])


class Decoding:
    """Texts that grow a token at a time. The predictor runs once for each, whatever the frame."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._expected: dict[Tokens, Array] = {}
        self._memory: dict[Tokens, Array] = {}
        self._predict([()], [BLANK], [np.zeros(MEMORY, np.float32)])

    def chances(self, frame: Array, texts: Sequence[Tokens]) -> tuple[Array, Array]:
        """Return the chances of the next token and of its duration, in a row for each text."""
        if new := [text for text in texts if text not in self._expected]:
            self._predict(new, [text[-1] for text in new], [self._memory[t[:-1]] for t in new])
        feed = {"frame": frame, "expected": np.array([self._expected[text] for text in texts])}
        tokens, durations = self._network.joint.run(None, feed)
        return tokens, durations

    def _predict(self, texts: list[Tokens], last: list[int], before: list[Array]) -> None:
        feed = {"tokens": np.array(last, np.int64), "memory": np.array(before)}
        expected, memory = self._network.predictor.run(None, feed)
        self._expected.update(zip(texts, expected, strict=True))
        self._memory.update(zip(texts, memory, strict=True))
