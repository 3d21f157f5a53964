"""From what a teacher typed to a lesson, or to an error that says what to do."""

import re
from collections.abc import Mapping, Sequence, Sized
from contextlib import suppress

from fifthcard_engine import Card, InvalidCard
from fifthcard_engine.cards import DECK, JOKERS
from fifthcard_engine.codes import CODES, FOR_NUMBERS, ROW, Code, ImpossibleRow, PastTheDeck
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.parser import parse_cards

from .commands import BadCommand
from .slides import slides
from .views.trick import Json
from .words import word

LONGEST_TEXT = 200
LONGEST_NAME = 4  # Words in the name of one card: "the ten of hearts".


def lesson(language: Language, text: str, name: str, codes: Mapping[str, Code]) -> Json:
    """Work through each arrangement of five cards. Four cards are taken as a row."""
    words = re.findall(r"[^\s,;]+", text[:LONGEST_TEXT])
    if words and all(each.isdecimal() for each in words):
        return _of_numbers(language, words)
    if name not in codes:
        raise _refusal(language, "no_such_convention")
    code = codes[name]
    typed = _typed_cards(language, words, code)
    _check_count(language, typed)
    cards, hidden = list(typed), ""
    if len(cards) == ROW:
        try:
            cards.append(code.decode(cards).card)
        except PastTheDeck as error:
            raise _refusal(language, "past_the_deck") from error
        except ImpossibleRow as error:
            raise _refusal(language, "impossible_row", typed=typed[error.card]) from error
        hidden = language.card(cards[-1])
    line = "understood_row" if hidden else "understood_hand"
    rows = sorted(code.rows(cards), key=lambda row: list(row) != cards[:ROW])
    return {
        "understood": word(
            language, line, cards=language.cards(typed), hidden=hidden, convention=name
        ),
        "ways": [slides(language, code.working(row)) for row in rows],
    }


def _of_numbers(language: Language, words: Sequence[str]) -> Json:
    deck = max(methods := CODES[FOR_NUMBERS].on_numbers)
    method, numbers = methods[deck], [int(each) for each in words]
    for typed, number in zip(words, numbers, strict=True):
        if not 1 <= number <= deck:
            raise _refusal(language, "not_in_deck", typed=typed, deck=deck)
        if numbers.count(number) > 1:
            raise _refusal(language, "repeated_card", typed=typed)
    _check_count(language, numbers)
    worked = method.working(numbers if len(numbers) == ROW else method.rows(numbers)[0])
    understood = word(
        language,
        "understood_number_row" if len(numbers) == ROW else "understood_numbers",
        numbers=", ".join(map(str, numbers)),
        hidden=worked.hidden,
        deck=deck,
        convention=FOR_NUMBERS,
    )
    return {"understood": understood, "ways": [slides(language, worked)]}


def _check_count(language: Language, typed: Sized) -> None:
    if len(typed) not in (ROW, ROW + 1):
        line = "wrong_count" if typed else "no_cards"
        raise _refusal(language, line, count=len(typed), example=word(language, "example_hand"))


def _typed_cards(language: Language, words: list[str], code: Code) -> dict[Card, str]:
    """Return the cards in order, each with the teacher's own spelling of it."""
    lexicon = Lexicon(language, Vocabulary.SHOW)
    found: dict[Card, str] = {}
    while words:
        length, cards = _first_cards(words, lexicon)
        if not cards:
            # Blame all up to the next card, since "queen" is not the fault in "queen of dimonds".
            ends = (n for n in range(1, LONGEST_NAME) if _first_cards(words[n:], lexicon)[1])
            raise _refusal(
                language, "not_a_card", typed=" ".join(words[: next(ends, LONGEST_NAME)])
            )
        spelling = " ".join(words[:length])
        for card in cards:
            if card not in code.deck:
                raise _refusal(language, "no_jokers", typed=spelling)
            if card in found:
                raise _refusal(language, "repeated_card", typed=found[card])
            found[card] = spelling if len(cards) == 1 else language.card(card)
        del words[:length]
    return found


def _first_cards(words: list[str], lexicon: Lexicon) -> tuple[int, Sequence[Card]]:
    """Return how many words the first name takes, and its cards."""
    for length in range(1, min(LONGEST_NAME, len(words)) + 1):
        with suppress(InvalidCard):
            return length, parse_cards(" ".join(words[:length]), lexicon, DECK + JOKERS)
    return 0, []


def _refusal(language: Language, name: str, **values: object) -> BadCommand:
    return BadCommand(word(language, name, **values))
