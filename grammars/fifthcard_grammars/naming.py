"""Every way that a language names a rank, a suit or a card, as the words that are looked for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import TypeVar

from fifthcard_engine.cards import DECK, KING, Card, Suit

from .language import Language
from .notation import RANK_SIGNS, SUIT_SIGNS, spelling, words

_LINKED = re.compile(r"\{rank\} (\w+) \{suit\}")
Named = TypeVar("Named")


class Naming:
    def __init__(self, language: Language) -> None:
        self._language, hear = language, language.hear
        self._elided = tuple(f"{word}'" for text in hear["elided"] for word in words(text))
        # These two are spelt as a recogniser is given them.
        self.given_ranks = {language.rank(n): n for n in range(1, KING + 1)} | hear["nicknames"]
        self.given_suits = {language.suit(suit): suit for suit in Suit}
        self.given_suits |= _suits(hear["suit_nicknames"])

        self.ranks: dict[str, int] = _keyed(self.given_ranks | hear["other_ranks"])
        suits = {language.suit(suit, one): suit for suit in Suit for one in (False, True)}
        self.suits = _keyed(suits | self.given_suits | _suits(hear["other_suits"]))
        self.longest_suit = max(len(name.split()) for name in self.suits)
        self.homophones: dict[str, int] = _keyed(hear["homophones"])
        self.suit_letters = _suits(hear["suit_letters"])

        # A card with a linking word is read part by part, since it may be broken off or mumbled.
        self._templates: list[str] = [language.names["card"], *hear["cards"]]
        linked = {each: _LINKED.fullmatch(each) for each in self._templates}
        self.links = self._set(match[1] for match in linked.values() if match)
        self.unlinked = dict(self._cards(each for each, match in linked.items() if not match))
        self.longest_unlinked = max(map(len, self.unlinked), default=0)

        self.glue, self.hesitations = self._set(hear["glue"]), self._set(hear["hesitations"])
        self.quantities, self.no_suits = self._set(hear["quantities"]), self._set(hear["no_suits"])
        self.code_words = self._set(hear["code_words"])
        self.interjections = self._set(hear["interjections"])

    def bare(self, word: str) -> str:
        """Take the article off "l'as"."""
        return word.partition("'")[2] if word.startswith(self._elided) else word

    def given(self) -> Iterator[str]:
        """Yield the names that a recogniser is steered to: the usual kind, and "Pikacht"."""
        usual, *others = self._templates
        for template in (usual, *(each for each in others if " " not in each)):
            for suit in self.given_suits:
                for rank in self.given_ranks:
                    yield spelling(template.format(rank=rank, suit=suit))

    def changed_by_forms(self) -> Iterator[str]:
        """Yield what an article or a case makes of a name: "l'as de pique", "Pik Buben"."""
        language = self._language
        for name in map(language.card, DECK):
            forms = (spelling(language.in_form(name, form)).split() for form in language.forms)
            ends = dict.fromkeys(" ".join(said[-len(words(name)) :]) for said in forms)
            yield from (text for text in ends if text != spelling(name))

    def _cards(self, templates: Iterable[str]) -> Iterator[tuple[tuple[str, ...], Card]]:
        digits = {sign: rank for sign, rank in RANK_SIGNS.items() if sign.isdigit()}
        for template in templates:
            for rank_name, rank in (self.ranks | digits).items():
                for suit_name, suit in (self.suits | SUIT_SIGNS).items():
                    yield words(template.format(rank=rank_name, suit=suit_name)), Card(rank, suit)

    def _set(self, texts: Iterable[str]) -> frozenset[str]:
        return frozenset(self.bare(" ".join(words(text))) for text in texts)


@cache
def naming(language: Language) -> Naming:
    return Naming(language)


def _keyed(names: Mapping[str, Named]) -> dict[str, Named]:
    return {" ".join(words(name)): named for name, named in names.items()}


def _suits(letters: Mapping[str, str]) -> dict[str, Suit]:
    return {name: Suit(letter) for name, letter in letters.items()}
