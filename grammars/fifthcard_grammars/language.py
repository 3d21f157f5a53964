"""A language folder, and the names that it gives to cards and numbers."""

import json
import tomllib
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from string import Formatter
from typing import TYPE_CHECKING, Any

from fifthcard_engine.cards import DECK, JOKER, JOKERS, Card, Slot, Suit
from fifthcard_engine.utterances import Vocabulary, Weights

from .script import capitalised
from .vocabularies import WANTED

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

LANGUAGES = files("fifthcard_grammars") / "languages"
ENGLISH = "en"
DRAFT = "DRAFT"  # A folder with this file is not offered, and English fills its gaps.
SHARED = ("fusion", "new_act")  # Tables that every language takes from English.
PLAIN, USUAL_GENDER = "plain", "masc"
SPELT = range(100)  # Other numbers stay in digits.


class Language:
    def __init__(self, code: str, table: dict[str, Any]) -> None:
        self.code = code
        self.name: str = table["language"]["name"]
        self.recognisers: tuple[str, ...] = tuple(table["language"]["recognisers"])
        self.voices: tuple[str, ...] = tuple(table["language"]["voices"])
        self.names: dict[str, Any] = table["names"]
        self.hear: dict[str, Any] = table["hear"]
        self.say: dict[str, Any] = table["say"]
        self.lines: dict[str, str] = table["lines"]
        self.explain: dict[str, str] = table["explain"]
        self.tables = table

    def weights_for(self, vocabulary: Vocabulary) -> Weights:
        return _weights(self.code, WANTED[vocabulary].weights)

    def rank(self, rank: int) -> str:
        return str(self.names["joker_rank"] if rank == JOKER else self.names["ranks"][rank - 1])

    def suit(self, suit: Suit, singular: bool = False) -> str:
        return str(self.names["suit" if singular else "suits"][suit.value])

    def colour(self, suit: Suit) -> str:
        return str(self.names["colours"]["red" if suit.red else "black"])

    def coloured(self, noun: str, suit: Suit) -> str:
        """Return "red queen", with a colour that agrees."""
        colour = self.names["inflections"].get(self.colour(suit), {}).get(self._gender(noun))
        return str(self.names["coloured"].format(noun=noun, colour=colour or self.colour(suit)))

    def card(self, card: Slot) -> str:
        if not isinstance(card, Card):
            return str(self.names["unknown_card"])
        if card.rank == JOKER:
            return self.coloured(self.rank(JOKER), card.suit)
        return str(self.names["card"].format(rank=self.rank(card.rank), suit=self.suit(card.suit)))

    def as_heard(self, slot: Slot) -> str:
        """Name a card, or as much of it as is known."""
        if isinstance(slot, Card):
            return self.card(slot)
        if slot.rank is not None:
            return self.fill(self.names["some_rank"], rank=self.rank(slot.rank))
        if slot.suit:
            return self.fill(self.names["some_suit"], suit=self.suit(slot.suit, singular=True))
        return str(self.names["some_card"])

    def cards(self, cards: Iterable[Slot]) -> str:
        return ", ".join(map(self.card, cards))

    def order(self, order: str) -> str:
        return ", ".join(self.names["heights"][letter] for letter in order)

    def number(self, number: int, nth: bool = False) -> str:
        """Spell a number under a hundred, or its ordinal. Others stay in digits."""
        return self._number_forms(number, nth)[PLAIN] if number in SPELT else str(number)

    def nth_in_digits(self, number: int) -> str:
        spelt, endings = self.number(number % 100, nth=True), self.names["nth_digits"]
        return str(endings[max(filter(spelt.endswith, endings), key=len)].format(n=number))

    @cached_property
    def forms(self) -> list[str]:
        """Return what may follow the colon in a blank such as {card:el}."""
        tables = [self.names[kind] for kind in ("forms", "numbers", "ordinals")]
        tables += self.names["inflections"].values()
        return list(dict.fromkeys(form for table in tables for form in table if form != PLAIN))

    def in_form(self, name: str, form: str) -> str:
        """Put a name, or each of a list, into a form. One that it does not have leaves it alone."""
        if ", " in name:
            return ", ".join(self.in_form(each, form) for each in name.split(", "))
        if inflected := self._inflections.get(name, {}).get(form):
            return inflected
        template = self.names["forms"].get(form, "{}")
        if not isinstance(template, str):
            template = template.get(
                self._gender(self._nouns.get(name, name)), template[USUAL_GENDER]
            )
        return str(template.format(name))

    def inflections(self, word: str) -> list[str]:
        """Return a colour or a number in each of its genders and cases."""
        return list(dict.fromkeys((word, *self._inflections.get(word, {}).values())))

    def fill(self, template: str, /, **values: object) -> str:
        """Do as `str.format` does, with this language's forms and its decimal mark."""
        return _Filler(self._written).vformat(template, (), values)

    def sentence(self, template: str, /, **values: object) -> str:
        return capitalised(self.fill(template, **values))

    def _written(self, value: object, form: str) -> str:
        if form in self.forms:
            return self.in_form(str(value), form)
        text = format(value, form)
        return text.replace(".", self.names["decimal_mark"]) if isinstance(value, float) else text

    def _gender(self, noun: str) -> str:
        genders: Mapping[str, list[str]] = self.names["genders"]
        return next((gender for gender in genders if noun in genders[gender]), USUAL_GENDER)

    def _number_forms(self, number: int, nth: bool) -> dict[str, str]:
        rules = self.names["ordinals" if nth else "numbers"]
        return {form: _spelt(self.code, rule, number) for form, rule in rules.items()}

    @cached_property
    def _nouns(self) -> dict[str, str]:
        """Return the word from which each card's name takes its gender."""
        return {self.card(card): self.rank(card.rank) for card in (*DECK, *JOKERS)}

    @cached_property
    def _inflections(self) -> dict[str, dict[str, str]]:
        numbers = (self._number_forms(n, nth) for nth in (True, False) for n in SPELT)
        return {forms[PLAIN]: forms for forms in numbers} | dict(self.names["inflections"])


class _Filler(Formatter):
    def __init__(self, written: Callable[[object, str], str]) -> None:
        self._written = written

    def format_field(self, value: object, format_spec: str) -> str:
        return self._written(value, format_spec)


@cache
def _speller(code: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language(code)


@cache
def _spelt(code: str, rule: str, number: int) -> str:
    return _speller(code).format_number(number, ruleset_names=[rule]).text


@cache
def _weights(code: str, name: str) -> Weights:
    """Return the weights that hold in any language, with those of one language's words, if any."""
    paths = (path for path in (LANGUAGES / name, LANGUAGES / code / name) if path.is_file())
    return {key: row for path in paths for key, row in json.loads(path.read_text("utf-8")).items()}


def own_tables(code: str) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for file in (LANGUAGES / code).iterdir():
        if file.name.endswith(".toml"):
            tables |= tomllib.loads(file.read_text("utf-8"))
    return tables


@cache
def codes(drafts: bool = False) -> tuple[str, ...]:
    """Return the codes of the finished languages, or of all, with English first."""
    folders = (each for each in LANGUAGES.iterdir() if (each / "names.toml").is_file())
    found = {folder.name for folder in folders if drafts or not (folder / DRAFT).is_file()}
    return ENGLISH, *sorted(found - {ENGLISH})


@cache
def language(code: str = ENGLISH) -> Language:
    tables = own_tables(code)
    if code != ENGLISH:
        english = language().tables
        for name in SHARED if code in codes() else english:
            tables[name] = english[name] | tables.get(name, {})
    return Language(code, tables)
