"""Spelling out the `Text` in which a code tells its working."""

from functools import reduce
from operator import getitem
from typing import Any

from fifthcard_engine.cards import Card, Suit
from fifthcard_engine.codes.text import Fields, InWords, Joined, RankName, RankSign, Sentences, Text

from .language import Language
from .script import capitalised


def template(language: Language, key: str) -> str:
    tables: Any = language.tables
    return str(reduce(getitem, key.split("."), tables))


def sentence(language: Language, line: Text) -> str:
    return capitalised(spelt(language, line))


def spelt_fields(language: Language, fields: Fields) -> dict[str, object]:
    return {name: spelt(language, value) for name, value in fields.items()}


def spelt(language: Language, value: object) -> str:
    match value:
        case Text(key, fields):
            return language.fill(template(language, key), **spelt_fields(language, fields))
        case Sentences(lines):
            return " ".join(sentence(language, line) for line in lines)
        case Joined(by, values):
            return by.join(spelt(language, each) for each in values)
        case Card():
            return language.card(value)
        case tuple():
            return spelt(language, Joined(", ", value))
        case Suit():
            return language.suit(value)
        case RankName(rank):
            return language.rank(rank)
        case RankSign(rank):
            return str(language.tables["pages"]["rank_signs"][rank - 1])
        case InWords(number, nth):
            return language.number(number, nth)
    return str(value)
