"""Splitting text into words, and reading the ways that people write a card without words."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fifthcard_engine.cards import JOKERS, RANK_CODES, Card, Suit

NOISE, LOST, GAP = "[unk]", "[lost]", "[gap]"
RANK_SIGNS = {code.lower(): rank for rank, code in enumerate(RANK_CODES, 1)} | {"10": 10}
SUIT_LETTERS = {suit.lower(): suit for suit in Suit}
SUIT_SIGNS = {
    sign: suit
    for suit, signs in zip(Suit, ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True)
    for sign in signs
}
# Unicode gives each suit a row of 16 and puts a knight, which we leave out, before the queen.
GLYPHS = {
    chr(0x1F0A0 + 16 * row + rank + (rank > 11)): Card(rank, Suit(suit))
    for row, suit in enumerate("SHDC")
    for rank in range(1, 14)
} | dict(zip("\N{PLAYING CARD BLACK JOKER}\N{PLAYING CARD RED JOKER}", JOKERS, strict=True))
CODES = {
    rank + letter: Card(RANK_SIGNS[rank], suit)
    for rank in RANK_SIGNS
    for letter, suit in SUIT_LETTERS.items()
} | {str(joker).lower(): joker for joker in JOKERS}

_RANK, _SIGN = "(?:10|[2-9atjqk])", f"[{''.join(SUIT_SIGNS)}]"
_CODE = re.compile(f"{_RANK}[cdhs]|[br]j")
_GLUED_CODES = re.compile(f"(?=.*\\d)(?:{_CODE.pattern}){{2,}}")
_MISTYPED_CODE = re.compile(r"\d{1,2}[a-z]|[jqk][a-z]|[a-z]\d{1,2}|[\U0001f0a0-\U0001f0df]")
_SIGNED = re.compile(f"({_RANK})({_SIGN})|({_SIGN})({_RANK})")
_PIECE = re.compile(
    rf"\[(?:unk|lost|gap)\]|(?<![^\W_]){_RANK}{_SIGN}|{_SIGN}{_RANK}(?![^\W_])|{_SIGN}"
    r"|[\U0001f0a0-\U0001f0df]|(?<![\w-])-\d+|[^\W_]+(?:'[^\W_]+)*|[,;:.!?…—]",
    re.IGNORECASE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad"))
_PLAIN = _INVISIBLE | {ord("\u2019"): "'", ord("\u2018"): "'"}
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


class Piece(NamedTuple):
    """A word in lower case and with no accents, with what its writing adds."""

    word: str
    spelt: str  # With its accents.
    capitals: bool = False
    mark: str = ""  # The punctuation that follows it.

    @property
    def stopped(self) -> bool:
        return bool(self.mark)


def pieces(text: str) -> list[Piece]:
    found: list[Piece] = []
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    for raw in _PIECE.findall(text):
        word = raw.lower()
        if word in ",;:.!?…—":
            found[-1:] = [piece._replace(mark=word) for piece in found[-1:]]
        elif not word.isalpha() and _GLUED_CODES.fullmatch(word):
            found += [Piece(code, code, True) for code in _CODE.findall(word)]
        else:
            found.append(Piece(_unaccented(word), word, raw.isupper()))
    return found


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    letters = unicodedata.normalize("NFD", word.casefold().translate(_LIGATURES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    return tuple(piece.word for piece in pieces(text))


def spelling(text: str) -> str:
    """Return a text as a recogniser writes it: in lower case, with accents and no punctuation."""
    return " ".join(piece.spelt for piece in pieces(text))


def written_card(word: str) -> Card | None:
    """Read `5s`, `10h`, `bj`, `q♠`, `♠q` or a card glyph."""
    if signed := _SIGNED.fullmatch(word):
        return Card(RANK_SIGNS[signed[1] or signed[4]], SUIT_SIGNS[signed[2] or signed[3]])
    return CODES.get(word) or GLYPHS.get(word)


def looks_like_a_code(word: str) -> bool:
    return bool(_MISTYPED_CODE.fullmatch(word))
