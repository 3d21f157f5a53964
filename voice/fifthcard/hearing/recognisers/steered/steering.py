"""A bonus for the vocabulary's phrases, with no wall around them.

Each word's share of the bonus is lent as soon as the word begins, so that a phrase lives to be
finished, and is taken back from a text that leaves the phrase.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from .pieces import Chances, Pieces


class Steering:
    """`begun` is always the start of a phrase in which a text ends, or else empty."""

    def __init__(self, bonuses: Mapping[str, float], pieces: Pieces) -> None:
        """Take what each phrase adds to the log score of a text that holds it."""
        self._pieces = pieces
        self._bonuses = {f" {phrase}": bonus for phrase, bonus in bonuses.items()}
        self._long = tuple(phrase for phrase in self._bonuses if len(phrase.split()) > 1)
        self._lent = {"": 0.0}
        self._next: dict[str, set[str]] = defaultdict(set)
        for phrase, bonus in bonuses.items():
            self._add(phrase.split(), bonus)
        self._favoured = cache(self._favoured_after)
        self._words = {word for phrase in bonuses for word in phrase.split()}

    def steered(self, chances: Chances, begun: str) -> Chances:
        """Return each token's chance, multiplied by the bonus that it earns or forfeits."""
        kept, broken = (self._earned(each) - self._lent[begun] for each in _endings(begun))
        odds = chances * np.where(self._pieces.ends_word, *np.exp([kept, broken], dtype=np.float32))
        tokens, factors = self._favoured(begun)
        odds[tokens] = chances[tokens] * factors
        return odds

    def at_end(self, begun: str) -> float:
        """Return what a text gains if it ends here: less than nothing in mid-phrase."""
        return self._earned(begun) - self._lent[begun]

    def favours(self, begun: str) -> bool:
        return self._lent[begun] > 0

    def after(self, begun: str, piece: str) -> str:
        if begun + piece in self._lent:
            return begun + piece
        return piece if piece in self._lent else ""

    def ends_in_phrase(self, text: str) -> bool:
        """Tell whether a text ends in a whole phrase of several words."""
        return text.rstrip().endswith(self._long)

    def gist(self, text: str) -> tuple[str, ...]:
        """Return the words of a text that are in any phrase."""
        return tuple(word for word in text.split() if word in self._words)

    def _favoured_after(self, begun: str) -> tuple[NDArray[np.intp], Chances]:
        owed = {piece: self._earned(begun) + self._lent[piece] for piece in self._next[""]}
        owed |= {piece: self._lent[begun + piece] for piece in self._next[begun]}
        tokens = self._pieces.tokens(owed)
        gains = [owed[self._pieces.text[token]] - self._lent[begun] for token in tokens]
        return np.array(tokens, np.intp), np.array([*map(math.exp, gains)], np.float32)

    def _earned(self, begun: str) -> float:
        while begun and begun not in self._bonuses:
            begun = begun.rpartition(" ")[0]
        return self._bonuses.get(begun, 0.0)

    def _add(self, words: list[str], bonus: float) -> None:
        before = ""
        for count, word in enumerate((f" {word}" for word in words), 1):
            for end in range(1, len(word) + 1):
                begun, share = before + word[:end], (count - (end == 1)) / len(words)
                self._lent[begun] = max(self._lent.get(begun, 0.0), bonus * share)
                for start in range(end):
                    self._next[before + word[:start]].add(word[start:end])
            before += word


def _endings(begun: str) -> tuple[str, str]:
    """Return what stands of a phrase if its last word ends here, and if that becomes another."""
    return begun, begun.rpartition(" ")[0]
