"""Moonshine's tokens as pieces of plain text, with no digits or punctuation."""

from pathlib import Path

import numpy as np

from ..steered.pieces import SPACE, Chances, Pieces, in_letters, tokens_in
from .network import END

STOPS = ",.?!"


class PlainPieces(Pieces):
    def __init__(self, tokenizer: Path) -> None:
        tokens = tokens_in(tokenizer)
        super().__init__(in_letters(tokens), max(tokens.values()) + 1)
        self.stops = [tokens[sign] for sign in STOPS]
        self._before_digits = tokens[SPACE]
        self._plain = np.zeros(len(self.ends_word), np.float32)
        self._plain[[*self.text, END]] = 1

    def plain(self, chances: Chances, numbers: list[int]) -> Chances:
        """Return one row's chances, given that plain text comes next, or the end."""
        plain = chances[: len(self._plain)] * self._plain
        plain[numbers] *= 1 + chances[self._before_digits] / (plain[numbers].sum() + 1e-12)
        plain[END] += 1e-20  # Any text can end.
        return np.asarray(plain / plain.sum(), np.float32)
