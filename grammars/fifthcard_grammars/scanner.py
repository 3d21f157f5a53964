"""Finding the cards, the parts of cards and the known phrases in a run of words."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from fifthcard_engine.cards import UNKNOWN, Card, Part, Suit, common, of_rank, of_suit
from fifthcard_engine.entry import REPAIRS
from fifthcard_engine.utterances import Fragment, Number, Origin, Token, Word

from .lexicon import Lexicon, PhraseRole, Sense
from .notation import (
    LOST,
    NOISE,
    RANK_SIGNS,
    SUIT_SIGNS,
    Piece,
    looks_like_a_code,
    pieces,
    written_card,
)

MISSPELT = 0.8  # How like a suit a word must be: "spdes" is, "parts" is not.
_DIGITS = re.compile(r"(-?\d{1,9})(?:[a-z]{2})?")

Term = Token | PhraseRole
Match = tuple[Term, int]  # With the number of words that it takes.


class Scanner:
    """Walks the words once, yielding each term and whether punctuation follows it."""

    def __init__(self, text: str, lexicon: Lexicon, origin: Origin, strict: bool = False) -> None:
        self.pieces, self._lexicon, self._origin = pieces(text), lexicon, origin
        self._words = [piece.word for piece in self.pieces]
        self._naming, self._strict = lexicon.naming, strict
        self._bare = [*map(self._naming.bare, self._words)]
        self._at = self._length = 0
        self._after_suit = False  # As in "spades, the five; hearts, the jack".
        self._only_codes: bool | None = None

    @property
    def span(self) -> range:
        """Return the indexes of the pieces that make the current term."""
        return range(self._at, self._at + self._length)

    def current(self) -> str:
        said = self.pieces[self._at : self._at + self._length]
        return " ".join(p.spelt.upper() if p.capitals else p.spelt for p in said)

    def __iter__(self) -> Iterator[tuple[Term, bool]]:
        while self._at < len(self._words):
            term, self._length = self._next()
            yield term, self.pieces[self._at + self._length - 1].stopped
            self._at += self._length
            if term not in (PhraseRole.GLUE, Word.IS):
                lone = isinstance(term, Fragment) and not term.broken and term.part.suit
                self._after_suit = bool(lone)

    def _word(self, ahead: int) -> str:
        at = self._at + ahead
        return self._bare[at] if 0 <= at < len(self._words) else ""

    def _run(self, ahead: int, length: int) -> tuple[str, ...]:
        """Return some words, unless punctuation or the end cuts them short."""
        said = self.pieces[self._at + ahead : self._at + ahead + length]
        if len(said) < length or any(piece.stopped for piece in said[:-1]):
            return ()
        return tuple(self._word(ahead + n) for n in range(length))

    def _next(self) -> Match:
        lexicon = self._lexicon
        phrase = lexicon.match(self._words, self._at, self._origin is Origin.KEYS)
        if phrase and phrase[0] in lexicon.own.values():
            return phrase
        if phrase and isinstance(phrase[0], Part):
            return self._described(phrase[0], phrase[1])
        if phrase and phrase[1] > 1 and not self._splits(phrase[1]):
            return phrase
        if lexicon.has_cards and (card := self._card()):
            return card
        if phrase and phrase[1] > 1:
            phrase = lexicon.match([self._word(0)], 0, typed=False)
        if lexicon.has_numbers and (digits := _DIGITS.fullmatch(self._word(0))):
            return Number(int(digits[1])), 1
        if phrase and isinstance(phrase[0], Number) and self._is_article():
            return PhraseRole.GLUE, 1
        return phrase or (self._lone_half() if lexicon.has_cards else (Word.TALK, 1))

    def _is_article(self) -> bool:
        """Tell French "un nombre" from "numéro un"."""
        marked = self._at > 0 and self._known(-1) in (PhraseRole.NUMBER_MARK, Word.WHICH_NUMBER)
        return self._word(0) in self._naming.glue and bool(self._run(0, 2)) and not marked

    def _splits(self, length: int) -> bool:
        """Tell whether a phrase would take the start of a card, as "twenty, five of spades"."""
        last = self._word(length - 1)
        if last in self._lexicon.ranks or last.isdigit():
            return self._linked_suit(length) is not None
        return self._unlinked(length - 1) is not None

    def _suit(self, ahead: int) -> tuple[Suit, int] | None:
        """Return the suit whose name starts there, and how far ahead it ends."""
        for length in range(self._naming.longest_suit, 0, -1):
            name = " ".join(self._run(ahead, length))
            if suit := self._lexicon.suits.get(name) or SUIT_SIGNS.get(name):
                return suit, ahead + length
        return None

    def _linked_suit(self, ahead: int) -> tuple[Suit, int] | None:
        """Read "of hearts", unless the suit begins a card of its own, as in "von Pik Acht"."""
        if self._word(ahead) not in self._naming.links or self._unlinked(ahead + 1):
            return None
        return self._suit(ahead + 1)

    def _unlinked(self, ahead: int) -> Match | None:
        """Read a card that has no linking word: "five spades", "Herz Dame" or "Pikacht"."""
        for length in range(self._naming.longest_unlinked, 0, -1):
            if card := self._naming.unlinked.get(self._run(ahead, length)):
                return card, length
        return None

    def _rank(self) -> int | None:
        word = self._word(0)
        return self._lexicon.ranks.get(word) or (RANK_SIGNS.get(word) if word.isdigit() else None)

    def _described(self, part: Part, length: int) -> Match:
        """Read "red queen", and the suit if it goes on as "red queen of hearts"."""
        if linked := self._linked_suit(length):
            return common(part, of_suit(linked[0])) or UNKNOWN, linked[1]
        return part, length

    def _card(self) -> Match | None:
        """Read a card, or what is plainly part of one."""
        word, naming, rank = self._word(0), self._naming, self._rank()
        if card := self._written():
            return card
        if not (rank and self._after_suit) and (card := self._unlinked(0)):
            return card
        if word in naming.links:
            linked = self._linked_suit(0)
            return linked and (Fragment(of_suit(linked[0]), broken=True), linked[1])
        if self._word(1) not in naming.links:
            return None

        if not (linked := self._linked_suit(1)):
            if rank and (letter := naming.suit_letters.get(self._word(2))):
                return Card(rank, letter), 3
            return self._rank_of(rank) if rank else None
        suit, length = linked
        if rank := rank or naming.homophones.get(word):
            return Card(rank, suit), length
        if word in naming.quantities and not self.pieces[self._at].stopped:
            return Word.TALK, length
        mumbled = self._known(0) is None
        return (Fragment(of_suit(suit), broken=True), length) if mumbled else None

    def _rank_of(self, rank: int) -> Match:
        """Read "five of" with no suit: a broken card, unless it goes on as "five of you"."""
        after, broken = self._word(2), Fragment(of_rank(rank), broken=True)
        typed = self._origin is not Origin.VOICE
        if self._suit(2):  # It belongs to the next card.
            return broken, 2
        if typed and get_close_matches(after, self._lexicon.suits, 1, MISSPELT):
            return of_rank(rank), 3
        broken_off = (
            after in ("", NOISE, LOST, *self._naming.hesitations)
            or self.pieces[self._at + 1].stopped
            or after in self._lexicon.ranks
            or (written_card(after) is not None and after not in self._naming.code_words)
            or self._known(2) in (*REPAIRS, Word.UNDO)
        )
        if not broken_off and (self._strict or after in self._naming.no_suits):
            return Word.TALK, 3
        return broken, 2

    def _known(self, ahead: int) -> Sense | None:
        phrase = self._lexicon.match(self._words, self._at + ahead, typed=False)
        return phrase[0] if phrase else None

    def _lone_half(self) -> Match:
        if rank := self._rank():
            return Fragment(of_rank(rank)), 1
        suit = self._suit(0)
        return (Fragment(of_suit(suit[0])), suit[1]) if suit else (Word.TALK, 1)

    def _written(self) -> Match | None:
        if self._origin is Origin.VOICE or self._is_a_name():
            return None
        piece, after = self.pieces[self._at], self._word(1)
        if card := written_card(piece.word):
            in_prose = piece.word in self._naming.code_words and not self._is_code(piece.capitals)
            return None if in_prose else (card, 1)
        if not piece.stopped and (card := written_card(piece.word + after)):
            spaced = piece.capitals or not (piece.word + after).isalpha()
            return (card, 2) if spaced and after else None
        if looks_like_a_code(piece.word) and self._is_mistyped(piece):
            return UNKNOWN, 1  # A mistyped card keeps its place, or the rest would move up.
        return None

    def _is_a_name(self) -> bool:
        """Tell the rank in "as de picas" and "el as" from the code for the ace of spades."""
        if self._word(0) not in self._lexicon.ranks:
            return False
        linked = self._word(1) in self._naming.links or self._unlinked(0) is not None
        shouted = self.pieces[self._at].capitals
        return linked or (self._word(-1) in self._naming.glue and not shouted)

    def _is_mistyped(self, piece: Piece) -> bool:
        """Tell a slip of the finger from a word or a name, such as "ja" or "Jo"."""
        if not piece.word.isascii():
            return True
        if self._known(0) or self._rank():
            return False
        may_be_a_word = piece.word.isalpha() and not (piece.capitals or self._origin is Origin.KEYS)
        return self._among_codes() and (not may_be_a_word or any(map(written_card, self._words)))

    def _is_code(self, capitals: bool) -> bool:
        """Tell the aces "as", "ah" and "ad" from the words."""
        if self._strict:
            return True
        if len(self._words) == 1 and self._origin is not Origin.KEYS:
            interjection = self._word(0) in self._naming.interjections
            return not interjection or (capitals and not self.pieces[0].stopped)
        shouted = all(piece.capitals or not piece.word.isalpha() for piece in self.pieces)
        return (capitals and not shouted) or self._among_codes()

    def _among_codes(self) -> bool:
        """Tell whether the utterance holds no prose: only card codes and commands."""
        if self._only_codes is None:
            at, codes, said = 0, 0, self._words
            while at < len(said):
                if written_card(said[at]) or looks_like_a_code(said[at]):
                    at, codes = at + 1, codes + (not self._may_be_prose(at))
                elif phrase := self._lexicon.match(said, at, typed=True):
                    at += phrase[1]
                else:
                    break
            self._only_codes = at == len(said) and (codes > 0 or self._origin is Origin.KEYS)
        return self._only_codes

    def _may_be_prose(self, at: int) -> bool:
        """Tell "as I said", which goes on in words, from "no, as" and "as 5c"."""
        word, goes_on = self._words[at], not all(map(written_card, self._words[at + 1 : at + 2]))
        return word in self._naming.interjections or (word in self._naming.code_words and goes_on)
