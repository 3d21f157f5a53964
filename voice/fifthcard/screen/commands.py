"""What the pages may ask for. A tap becomes a typed line, so it is logged like any other."""

from typing import Any

from fifthcard_engine import Card, Convention, ImpossibleRow, InvalidCard, arrangements, hidden_card
from fifthcard_engine.cheney import ROW, working
from fifthcard_engine.inputs import Vocabulary
from fifthcard_grammars import explaining
from fifthcard_grammars.language import language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.parser import parse_cards

from ..display.jsonlines import codes
from ..session.live import Control, Message


class Refused(ValueError):
    """The request makes no sense. The message says why."""


def message_for(command: Any, conventions: dict[str, Convention]) -> Message:
    match command:
        case {"do": "card", "card": str(code)}:
            position = command.get("position")
            if position is not None and (type(position) is not int or not 1 <= position <= ROW):
                raise Refused(f"position must be from 1 to {ROW}, or null for the next place.")
            try:
                card = Card.from_code(code)
            except InvalidCard as error:
                raise Refused(f"{error}.") from error
            return language().correction(position, card) if position else language().card(card)
        case {"do": "undo" | "start_over" | "reveal" as name}:
            return language().command(name)
        case {"do": "pause" | "resume" as name}:
            return Control.PAUSE if name == "pause" else Control.RESUME
        case {"do": "convention", "name": str(name)} if name in conventions:
            return conventions[name]
    raise Refused('Send {"do": card, undo, start_over, reveal, pause, resume or convention}.')


def lessons(text: str, convention: Convention) -> list[dict[str, Any]]:
    """Work through each arrangement of five cards. Four cards are taken as a row."""
    try:
        cards = parse_cards(text, Lexicon(language(), Vocabulary.SHOW))
        if len(cards) not in (ROW, ROW + 1):
            raise Refused("Give five cards, such as QS 2S 7H 7C AD, or a row of four.")
        hand = cards if len(cards) > ROW else [*cards, hidden_card(cards, convention)]
        ways = sorted(
            arrangements(hand, convention), key=lambda way: list(way.shown) != cards[:ROW]
        )
    except (InvalidCard, ImpossibleRow) as error:
        raise Refused(f"{error}.") from error
    return [
        {
            "hand": codes(sorted(hand, key=convention.height)),
            "shown": codes(worked.shown),
            "key": str(worked.key),
            "hidden": str(worked.hidden),
            "path": [worked.key.advanced(n).rank for n in range(worked.steps + 1)],
            "rising": codes(worked.rising),
            "heights": language().order("LMH").split(", "),
            "steps": worked.steps,
            "orders": [language().order(order) for order in convention.orders],
            "text": explaining.lesson(language(), worked),
        }
        for worked in (working(way.shown, convention) for way in ways)
    ]
