"""The ways in which a line reaches the show: written down, or as a recogniser gives it."""

import re
from enum import StrEnum, auto
from functools import cache
from itertools import groupby
from random import Random

from fifthcard_engine import DECK
from fifthcard_engine.utterances import Origin, Vocabulary
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import NOISE, words
from fifthcard_grammars.phrases import phrase_list

LOST_WORDS, FALSE_WORDS, FALSE_CARDS = 0.2, 0.4, 0.02


class Way(StrEnum):
    WRITTEN = auto()
    UNTIMED = auto()
    SPOKEN = auto()  # With no punctuation.
    VOSK = auto()  # With only the words of its grammar.
    GARBLED = auto()  # And with some other talk taken for those words, even for cards.
    PATCHY = auto()  # With some words lost, and now and then a card.


def heard(
    text: str,
    t: float | None,
    way: Way,
    lexicon: Lexicon,
    rng: Random,
    vocabulary: Vocabulary = Vocabulary.SHOW,
) -> list[Heard]:
    if way in (Way.WRITTEN, Way.UNTIMED):
        sentences = re.split(r"(?<=[.!?])(?<!\.\.)\s+", text)
        return [Heard(((each, 1.0),), t, line=text) for each in sentences]
    said = words(text)
    if way in (Way.VOSK, Way.GARBLED):
        known = _vosk_words(lexicon.language, vocabulary) | {
            word for own in lexicon.own for word in own
        }
        marked = (word if word in known else NOISE for word in said)
        said = tuple(w for word, run in groupby(marked) for w in ([word] if word == NOISE else run))
    if way is Way.GARBLED:
        said = tuple(_misheard(lexicon, rng) if word == NOISE else word for word in said)
    if way is Way.PATCHY:
        kept = {*lexicon.ranks, *lexicon.suits, *lexicon.naming.links}
        kept |= {lexicon.naming.bare(word) for own in lexicon.own for word in own}
        said = tuple(w for w in said if lexicon.naming.bare(w) in kept or rng.random() > LOST_WORDS)
    return [Heard(((" ".join(said), 1.0),), t, Origin.VOICE)] if said else []


def _misheard(lexicon: Lexicon, rng: Random) -> str:
    chance, language = rng.random(), lexicon.language
    if chance < FALSE_CARDS:
        return language.card(rng.choice(DECK))
    likely = (*lexicon.ranks, *lexicon.suits, *language.hear["fillers"].split())
    return rng.choice(likely) if chance < FALSE_WORDS else NOISE


@cache
def _vosk_words(language: Language, vocabulary: Vocabulary) -> frozenset[str]:
    return frozenset(words(" ".join(phrase_list(Lexicon(language, vocabulary)))))
