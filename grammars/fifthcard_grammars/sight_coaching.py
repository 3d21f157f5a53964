"""A code for second sight, in the words that the coach needs for it."""

from collections.abc import Iterable

from fifthcard_engine.cards import DECK, Card
from fifthcard_engine.coach.sight import CodedQuestion, CodePart, TaughtPhrase, VerbalCode

from .explaining import Facts
from .language import Language
from .notation import spelling
from .signals import CodePhrase, Signals, grouped, usual_signals

TOPIC = "say:"  # A phrase is remembered by its words, so one that is reworded is learnt afresh.


def verbal_code(signals: Signals, language: Language) -> VerbalCode:
    mnemonics = language.tables["mnemonics"] if signals == usual_signals(language) else {}
    blanks = tuple(
        CodePart(name, tuple(map(_phrase, choices)), mnemonics.get(name, ""))
        for name, choices in signals.parts
    )
    return VerbalCode(blanks, {card: signals.question(card) for card in DECK})


def phrase_of(topic: str) -> str:
    """Return the words of a topic that is a phrase, and any other as it is."""
    return topic.removeprefix(TOPIC).replace("_", " ")


def facts(language: Language, asking: CodedQuestion, step: int = 0) -> Facts:
    """`step` says which of its phrases is meant. Past the last, that one stays."""
    blank = asking.blanks[min(step, len(asking.blanks) - 1)]
    phrase = blank.phrase(asking.card)
    return {
        "card": language.card(asking.card),
        "question": asking.code.questions[asking.card],
        "parts": ", ".join(each.name for each in asking.code.blanks),
        "part": blank.name,
        "mnemonic": blank.mnemonic,
        "phrase": phrase.text,
        "first_word": phrase.text.split()[0],
        "allowed": described(language, phrase.cards),
        "mistaken": described(language, asking.mistaken),
    }


def described(language: Language, allowed: Iterable[Card]) -> str:
    suits, ranks, cards = grouped(allowed)
    names = [*map(language.suit, suits), *map(language.rank, ranks), *map(language.card, cards)]
    return str(language.names["or"].join(filter(None, (", ".join(names[:-1]), *names[-1:]))))


def _phrase(choice: CodePhrase) -> TaughtPhrase:
    return TaughtPhrase(TOPIC + "_".join(spelling(choice.said).split()), choice.said, choice.cards)
