"""The strict parser. The recogniser may put its words in any order; only this makes them cards."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

from fifthcard_engine.cards import Card, InvalidCard, Suit
from fifthcard_engine.inputs import Half, Number, Origin, Place, Token, Tokens, Word

from .lexicon import Lexicon, LoosePlace, Role
from .notation import (
    LOST,
    NOISE,
    RANK_SIGNS,
    SUIT_LETTERS,
    SUIT_SIGNS,
    looks_like_a_code,
    pieces,
    written_card,
)

MISSPELT = 0.8  # How like a suit a word must be: "spdes" is, "parts" is not.
_DIGITS = re.compile(r"(-?\d{1,9})(?:[a-z]{2})?")

Item = Token | LoosePlace | Role


def parse(text: str, lexicon: Lexicon, origin: Origin = Origin.TRANSCRIPT) -> Tokens:
    """Return what one utterance means."""
    items = [
        (item, stopped) for item, stopped in _Scan(text, lexicon, origin) if item is not Role.GLUE
    ]
    tokens = [_in_context(items, index) for index in range(len(items))]
    if Word.TALK in tokens:
        tokens = [Word.TALK if token in lexicon.alone else token for token in tokens]
    return tuple(
        token
        for key, run in groupby(token for token in tokens if token is not None)
        for token in ([key] if key in (Word.TALK, Word.NOISE, Word.LOST) else run)
    )


def parse_cards(text: str, lexicon: Lexicon) -> list[Card]:
    """Read text that must hold cards and nothing else."""
    cards = []
    scan = _Scan(text, lexicon, Origin.KEYS, strict=True)
    for item, _ in scan:
        if isinstance(item, Card):
            cards.append(item)
        elif not isinstance(item, Role):
            raise InvalidCard(f"{scan.current()!r} is not a card")
    return cards


def _in_context(items: Sequence[tuple[Item, bool]], index: int) -> Token | None:
    """Settle the items whose meaning depends on their neighbours."""
    item, stopped = items[index]
    before = items[index - 1][0] if index else None
    after = items[index + 1][0] if index + 1 < len(items) else None
    runs_on = after is Word.TALK and not stopped
    match item:
        case Half(of=False, suit=None) if runs_on:
            return Word.TALK  # "No two cards are alike."
        case Half(of=False) if runs_on:
            return Half(suit=item.suit, runs_on=True)
        case Place() if after is Word.TALK:
            return Word.TALK
        case LoosePlace(position):
            return Place(position) if isinstance(after, Card) else Word.TALK
        case Number() if runs_on and before is not Role.NUMBER_MARK:
            return Word.TALK  # "Cut it into three piles."
        case Word.MISS if before in (Word.NO, Word.SORRY):
            return None  # "No, it was the six" is a correction.
        case Role.NUMBER_MARK if isinstance(after, Number):
            return None
        case Role.NUMBER_TAIL if isinstance(before, Number) or isinstance(after, Number):
            return None
        case Role():
            return Word.TALK
    return item


class _Scan:
    """Walks the words once, yielding each item and whether punctuation follows it."""

    def __init__(self, text: str, lexicon: Lexicon, origin: Origin, strict: bool = False) -> None:
        self._pieces, self._lexicon, self._origin = pieces(text), lexicon, origin
        self._words = [piece.word for piece in self._pieces]
        self._hear, self._strict = lexicon.language.hear, strict
        self._at = self._length = 0
        self._only_codes: bool | None = None

    def current(self) -> str:
        said = self._pieces[self._at : self._at + self._length]
        return " ".join(p.word.upper() if p.capitals else p.word for p in said)

    def __iter__(self) -> Iterator[tuple[Item, bool]]:
        while self._at < len(self._words):
            item, self._length = self._next()
            yield item, self._pieces[self._at + self._length - 1].stopped
            self._at += self._length

    def _word(self, ahead: int) -> str:
        at = self._at + ahead
        return self._words[at] if at < len(self._words) else ""

    def _next(self) -> tuple[Item, int]:
        lexicon = self._lexicon
        phrase = lexicon.match(self._words, self._at, self._origin is Origin.KEYS)
        if phrase and (phrase[0] in lexicon.own or (phrase[1] > 1 and not self._splits(phrase[1]))):
            return phrase
        if lexicon.has_cards and (card := self._card()):
            return card
        if phrase and phrase[1] > 1:
            phrase = lexicon.match([self._word(0)], 0, typed=False)
        if lexicon.has_numbers and (digits := _DIGITS.fullmatch(self._word(0))):
            return Number(int(digits[1])), 1
        return phrase or (self._lone_half() if lexicon.has_cards else Word.TALK, 1)

    def _splits(self, length: int) -> bool:
        """Tell whether a phrase would take the rank off a card, as "twenty, five of spades"."""
        return self._word(length) == self._hear["of"] and self._suit(length + 1) is not None

    def _suit(self, ahead: int) -> Suit | None:
        word = self._word(ahead)
        return self._lexicon.suits.get(word) or SUIT_SIGNS.get(word)

    def _rank(self) -> int | None:
        word = self._word(0)
        return self._lexicon.ranks.get(word) or (RANK_SIGNS.get(word) if word.isdigit() else None)

    def _card(self) -> tuple[Item, int] | None:
        """Read a card, or what is plainly part of one."""
        word, of, rank = self._word(0), self._hear["of"], self._rank()
        if card := self._written():
            return card
        if word == of:
            return (Half(suit=suit, of=True), 2) if (suit := self._suit(1)) else None
        if self._word(1) != of:
            joined = rank and not self._pieces[self._at].stopped and self._suit(1)
            return (Card(rank, joined), 2) if rank and joined else None

        suit = self._suit(2) or (SUIT_LETTERS.get(self._word(2)) if rank else None)
        if suit is None:
            return self._rank_of(rank) if rank else None
        if rank := rank or self._hear["homophones"].get(word) or RANK_SIGNS.get(word):
            return Card(rank, suit), 3
        if word in self._hear["quantities"] and not self._pieces[self._at].stopped:
            return Word.TALK, 3
        return (Half(suit=suit, of=True), 3) if self._is_mumble(word) else None

    def _rank_of(self, rank: int) -> tuple[Item, int]:
        """Read "five of" with no suit: a broken card, unless it goes on as "five of you"."""
        after = self._word(2)
        phrase = self._lexicon.match(self._words, self._at + 2, typed=False) if after else None
        if self._origin is not Origin.VOICE and get_close_matches(
            after, self._lexicon.suits, 1, MISSPELT
        ):
            return Half(rank, of=True), 3
        broken_off = (
            after in ("", NOISE, LOST, *self._hear["hesitations"])
            or self._pieces[self._at + 1].stopped
            or after in self._lexicon.ranks
            or (written_card(after) is not None and after not in self._hear["code_words"])
            or (phrase is not None and phrase[0] in (Word.NO, Word.SORRY, Word.UNDO))
        )
        return (Half(rank, of=True), 2) if broken_off else (Word.TALK, 3 if self._strict else 2)

    def _is_mumble(self, word: str) -> bool:
        """Tell whether the word before "of spades" stands where the rank should be."""
        return self._lexicon.match([word], 0, typed=False) is None

    def _lone_half(self) -> Item:
        if rank := self._rank():
            return Half(rank)
        return Half(suit=suit) if (suit := self._suit(0)) else Word.TALK

    def _written(self) -> tuple[Item, int] | None:
        if self._origin is Origin.VOICE:
            return None
        piece, after = self._pieces[self._at], self._word(1)
        if card := written_card(piece.word):
            in_prose = piece.word in self._hear["code_words"] and not self._is_code(piece.capitals)
            return None if in_prose else (card, 1)
        if not piece.stopped and (card := written_card(piece.word + after)):
            spaced = piece.capitals or not (piece.word + after).isalpha()
            return (card, 2) if spaced and after else None
        if looks_like_a_code(piece.word) and (not piece.word.isascii() or self._among_codes()):
            return Half(of=True), 1  # A mistyped card keeps its place, or the rest would move up.
        return None

    def _is_code(self, capitals: bool) -> bool:
        """Tell the aces "as", "ah" and "ad" from the words."""
        if self._strict:
            return True
        if len(self._words) == 1 and self._origin is not Origin.KEYS:
            interjection = self._word(0) in self._hear["interjections"]
            return not interjection or (capitals and not self._pieces[0].stopped)
        shouted = all(piece.capitals or not piece.word.isalpha() for piece in self._pieces)
        return (capitals and not shouted) or self._among_codes()

    def _among_codes(self) -> bool:
        """Tell whether the utterance holds no prose: only card codes and commands."""
        if self._only_codes is None:
            at, codes, said = 0, 0, self._words
            while at < len(said):
                if written_card(said[at]) or looks_like_a_code(said[at]):
                    at, codes = at + 1, codes + (said[at] not in self._hear["interjections"])
                elif phrase := self._lexicon.match(said, at, typed=True):
                    at += phrase[1]
                else:
                    break
            self._only_codes = at == len(said) and (codes > 0 or self._origin is Origin.KEYS)
        return self._only_codes
