"""A code for second sight: a question with blanks, and the phrases that may fill each."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from fifthcard_engine.cards import DECK, KING, RANK_CODES, Card, Suit, of_rank, of_suit
from fifthcard_engine.utterances import Sign

from .language import Language
from .notation import RANK_SIGNS, SUIT_LETTERS, SUIT_SIGNS, spelling, words, written_card
from .own_phrases import Phrase
from .script import FIELD, filled, text_of

QUESTION = "question"
MOST_PARTS, LONGEST_PHRASE, LONGEST_QUESTION = 6, 6, 30  # The last two are in words.
_UNHEARD = re.compile(r"\[([^\[\]]*)\]")


class InvalidSignals(ValueError):
    """The table is no code, or not one that gives every card one signal."""


class CodePhrase(NamedTuple):
    """One phrase of a part, as it is written, with the cards that it allows."""

    text: str
    cards: frozenset[Card]

    @property
    def said(self) -> str:
        return _UNHEARD.sub(r"\1", self.text)

    @property
    def heard(self) -> Phrase:
        return words(_UNHEARD.sub(" ", self.text))


class Blank(NamedTuple):
    name: str
    choices: tuple[CodePhrase, ...]


@dataclass(frozen=True)
class Signals:
    frame: str
    parts: tuple[Blank, ...]  # In the frame's order.

    def signal(self, card: Card) -> tuple[CodePhrase, ...]:
        return tuple(each for part in self.parts for each in part.choices if card in each.cards)

    def question(self, card: Card) -> str:
        blanks = zip(FIELD.findall(self.frame), self.signal(card), strict=True)
        return text_of(filled(self.frame, {name: each.said for name, each in blanks}))

    @property
    def fixed(self) -> list[Phrase]:
        """Return the runs of words that every question has."""
        return [said for text in FIELD.split(self.frame)[::2] if (said := words(text))]

    def signs(self) -> dict[Phrase, Sign]:
        return {
            each.heard: Sign(number, len(self.parts), each.cards)
            for number, part in enumerate(self.parts)
            for each in part.choices
        }

    def traces(self) -> dict[Phrase, Sign]:
        """Return the words that are left of a phrase when another of them is misheard."""
        found: dict[Phrase, Sign] = {}
        for phrase, sign in self.signs().items():
            for word in set(phrase).difference(*self.fixed):
                known = found.get((word,), sign)
                found[word,] = Sign(known.part, sign.of, known.cards | sign.cards, whole=False)
        return found

    def texts(self) -> list[str]:
        """Return each phrase and each word that is listened for, as it is spelt."""
        phrases = [_UNHEARD.sub(" ", each.text) for part in self.parts for each in part.choices]
        return [*spelling(" ".join(phrases)).split(), *FIELD.split(self.frame)[::2], *phrases]

    def near_pairs(self) -> Iterator[tuple[CodePhrase, CodePhrase]]:
        """Yield the phrases of which one misheard word would turn one into the other."""
        for part in self.parts:
            for one, other in combinations(part.choices, 2):
                if _a_word_apart(one.heard, other.heard):
                    yield one, other

    def as_table(self) -> dict[str, object]:
        parts = {
            name: {text: _listed(cards) for text, cards in choices} for name, choices in self.parts
        }
        return {QUESTION: self.frame, **parts}


@cache
def usual_signals(language: Language) -> Signals:
    return signals_from(language.tables["signals"], language)


def signals_from(table: Mapping[str, object], language: Language) -> Signals:
    """Read a code from a table like the language's own, and prove it."""
    frame = table.get(QUESTION)
    if (
        not isinstance(frame, str)
        or not FIELD.search(frame)
        or set("{}") & set(FIELD.sub("", frame))
    ):
        example = language.tables["signals"][QUESTION]
        raise InvalidSignals(f'begin with the question and its blanks: {QUESTION} = "{example}"')
    names = [name.lower() for name in FIELD.findall(frame)]
    if len(set(names)) < len(names) or len(names) > MOST_PARTS:
        raise InvalidSignals(f"the question may have up to {MOST_PARTS} blanks, each only once")
    for name in table.keys() - {QUESTION, *names}:
        raise InvalidSignals(f"{name[:40]!r} is not a blank of the question. Add it, or remove it")
    parts = tuple(_part(name, table.get(name), language) for name in names)
    signals = Signals(" ".join(frame.split()), parts)
    _prove(signals)
    return signals


def _part(name: str, table: object, language: Language) -> Blank:
    if not isinstance(table, dict):
        raise InvalidSignals(
            f'add a [{name}] heading, and under it lines like "dig deep" = "J Q K"'
        )
    choices = []
    for text, value in table.items():
        where = f"[{name}] {text[:60]!r}"
        choice = CodePhrase(" ".join(text.split()), frozenset(_cards(value, where, language)))
        spoken = all(word.replace("'", "").isalpha() for word in choice.heard)
        if not (spoken and 0 < len(choice.heard) <= LONGEST_PHRASE):
            raise InvalidSignals(f"{where} must be 1 to {LONGEST_PHRASE} words, with no digits")
        choices.append(choice)
    for card in DECK:
        texts = [repr(each.text) for each in choices if card in each.cards]
        if len(texts) > 1:
            raise InvalidSignals(f"[{name}] gives {card} both {texts[0]} and {texts[1]}. Keep one")
    if lacking := set(DECK).difference(*(each.cards for each in choices)):
        raise InvalidSignals(f"[{name}] has no phrase for {_listed(lacking)}. Add one")
    return Blank(name, tuple(choices))


def _cards(value: object, where: str, language: Language) -> Iterator[Card]:
    items = value if isinstance(value, list) else [value]
    text = " ".join(map(str, items))
    if not words(text) or not all(type(item) in (str, int) for item in items):
        raise InvalidSignals(f'{where} needs its cards, like "clubs", "red", "A 2 3" or "5S QH"')
    if re.search(r"\w\s*(-|\N{EN DASH}|\.\.)\s*\w", text):
        raise InvalidSignals(f'{where}: write the range out, like "4 5 6"')
    for word in words(text):
        card = written_card(word)
        if not (cards := [card] if card in DECK else _groups(language).get(word)):
            raise InvalidSignals(f"{where}: {word[:20]!r} is no rank, suit, colour or card code")
        yield from filter(None, cards)


@cache
def _groups(language: Language) -> dict[str, list[Card]]:
    ranks = RANK_SIGNS | {language.rank(rank): rank for rank in range(1, KING + 1)}
    suits = {language.suit(suit, one): suit for suit in Suit for one in (False, True)}
    suits |= SUIT_LETTERS | SUIT_SIGNS
    groups = {name: sorted(of_rank(rank).cards) for name, rank in ranks.items()}
    groups |= {name: sorted(of_suit(suit).cards) for name, suit in suits.items()}
    colours = defaultdict(list)
    for card in DECK:
        colours[language.colour(card.suit)].append(card)
    return {" ".join(words(name)): cards for name, cards in (groups | colours).items()}


def _prove(signals: Signals) -> None:
    phrases = [each.heard for part in signals.parts for each in part.choices]
    for phrase in phrases:
        if phrases.count(phrase) > 1:
            raise InvalidSignals(f"{' '.join(phrase)!r} is given twice. Change one")
    owners: dict[tuple[CodePhrase, ...], Card] = {}
    for card in DECK:
        question = signals.question(card)
        if len(words(question)) > LONGEST_QUESTION:
            raise InvalidSignals(f"the question for {card} is over {LONGEST_QUESTION} words")
        if (other := owners.setdefault(signals.signal(card), card)) != card:
            raise InvalidSignals(f"{other} and {card} have the same signal, {question!r}")


def grouped(cards: Iterable[Card]) -> tuple[list[Suit], list[int], list[Card]]:
    """Return the whole suits among some cards, then the whole ranks, and the cards left over."""
    wanted = set(cards)
    suits = [suit for suit in Suit if of_suit(suit).cards <= wanted]
    left = [card for card in DECK if card in wanted and card.suit not in suits]
    ranks = {card.rank for card in left if of_rank(card.rank).cards <= wanted}
    return suits, sorted(ranks), [card for card in left if card.rank not in ranks]


def _listed(cards: Iterable[Card]) -> str:
    suits, ranks, left = grouped(cards)
    return " ".join((*suits, *(RANK_CODES[rank - 1] for rank in ranks), *map(str, left)))


def _a_word_apart(one: Phrase, other: Phrase) -> bool:
    def less_one(phrase: Phrase) -> list[Phrase]:
        return [phrase[:n] + phrase[n + 1 :] for n in range(len(phrase))]

    changed = len(one) == len(other) and any(map(tuple.__eq__, less_one(one), less_one(other)))
    return changed or one in less_one(other) or other in less_one(one)
