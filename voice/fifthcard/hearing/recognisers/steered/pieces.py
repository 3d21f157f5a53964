"""A network's tokens as pieces of plain text, in lower case.

Left alone it writes "five" or "Five", with a comma or without. Counting those as one keeps the
search's few places for readings that really differ.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SPACE = "\u2581"
Chances = NDArray[np.float32]  # Of every token.


class Pieces:
    def __init__(self, text: Mapping[int, str], count: int) -> None:
        """Take what each token spells, for those of the `count` that spell anything."""
        self.text = text
        self._tokens: dict[str, list[int]] = defaultdict(list)
        for token, piece in text.items():
            self._tokens[piece].append(token)
        self.ends_word = np.ones(count, bool)  # Whether a token ends the word before it.
        self.ends_word[[token for token, piece in text.items() if piece[0] != " "]] = False

    def tokens(self, pieces: Iterable[str]) -> list[int]:
        return [token for piece in pieces for token in self._tokens.get(piece, ())]

    def likeliest(self, odds: Chances, most: int, least: float) -> dict[str, list[int]]:
        """Return the pieces that are worth trying, each with the likeliest of its tokens first."""
        likely = np.flatnonzero(odds > least)
        spellings: dict[str, list[int]] = defaultdict(list)
        for token in likely[np.argsort(-odds[likely])[:most]].tolist():
            spellings[self.text.get(token, "")].append(token)
        return spellings


def tokens_in(tokenizer: Path) -> dict[str, int]:
    return dict(json.loads(tokenizer.read_bytes())["model"]["vocab"])


def in_letters(tokens: Mapping[str, int]) -> dict[int, str]:
    """Return what each token spells, of those that are a word or a part of one."""
    return {
        token: piece.replace(SPACE, " ").lower()
        for piece, token in tokens.items()
        if piece.removeprefix(SPACE).replace("'", "a").isalpha()
    }
