"""Moonshine's encoder and decoder, run by onnxruntime."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ....audio.samples import Samples
from ..steered.pieces import Chances
from ..steered.runtime import session

START, END = 1, 2


class Network:
    def __init__(self, encoder: Path, decoder: Path) -> None:
        self.encoder, self.decoder = session(encoder), session(decoder)
        pasts = [each for each in self.decoder.get_inputs() if each.name.startswith("past")]
        self.no_past: dict[str, Any] = {
            each.name: np.zeros((0, each.shape[1], 1, each.shape[3]), np.float32) for each in pasts
        }


class Decoding:
    """Several texts growing side by side from one stretch of sound."""

    def __init__(
        self, network: Network, sound: Samples, texts: Sequence[Sequence[int]] = ((),)
    ) -> None:
        """Begin with these texts, which all have as many tokens."""
        self._decoder = network.decoder
        (encoded,) = network.encoder.run(None, {"input_values": sound[None]})
        self._encoded, self._past = encoded.repeat(len(texts), axis=0), network.no_past
        past = self._run([[START, *text] for text in texts], cached=False)
        # Only this first step returns what the decoder makes of the sound. All texts share it.
        self._of_texts = [name for name in past if ".decoder." in name]
        self._past = {name: past[name][: None if name in self._of_texts else 1] for name in past}
        self._encoded = encoded

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> None:
        """Keep the texts in these rows, and add one token to each."""
        self._past |= {name: self._past[name][rows] for name in self._of_texts}
        present = self._run([[token] for token in tokens], cached=True)
        self._past |= {name: present[name] for name in self._of_texts}

    def _run(self, tokens: list[list[int]], cached: bool) -> dict[str, Any]:
        feed = {
            "input_ids": np.array(tokens, np.int64),
            "encoder_hidden_states": self._encoded,
            "use_cache_branch": np.array([cached]),
        }
        logits, *present = self._decoder.run(None, feed | self._past)
        odds = np.exp(logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True))
        self.chances: Chances = odds / odds.sum(axis=1, keepdims=True)
        return dict(zip(self._past, present, strict=True))
