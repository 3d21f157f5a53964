"""What the pages may ask for."""

from collections.abc import Mapping
from typing import Any

from fifthcard_engine import InvalidCard
from fifthcard_engine.cards import card_or_joker
from fifthcard_engine.codes import ROW, Code
from fifthcard_engine.inputs import Button, Jump, Tap
from fifthcard_grammars.language import language

from ..inbox import Command, Control

BUTTONS = {name: Tap(Button(name)) for name in ("undo", "start_over", "reveal")}
CONTROLS = {
    name: Control[name.upper()] for name in ("pause", "resume", "toggle_pause", "go", "back")
}
PLAIN: dict[str, Command] = {**BUTTONS, **CONTROLS}


class Refused(ValueError):
    """The request makes no sense. The message says why."""


def message_for(command: Any, conventions: Mapping[str, Code]) -> Command:
    match command:
        case {"do": "card" | "fix", "card": str(code)}:
            try:
                return Tap(Button.CARD, card_or_joker(code), _position(command))
            except InvalidCard as error:
                raise Refused(f"{error}.") from error
        case {"do": "repeat"}:
            return str(language().hear["words"]["repeat"][0])
        case {"do": "wait"}:
            return Tap(Button.WAIT, position=_position(command))
        case {"do": "trick", "number": number} if type(number) is int and number >= 1:
            return Jump(number)
        case {"do": "convention", "name": str(name)} if name in conventions:
            return conventions[name]
        case {"do": str(name)} if name in PLAIN:
            return PLAIN[name]
    raise Refused(f'Send {{"do": card, wait, {", ".join(PLAIN)}, trick or convention}}.')


def _position(command: Any) -> int | None:
    position = command.get("position")
    if position is None or (type(position) is int and 1 <= position <= ROW):
        return position
    raise Refused(f"position must be from 1 to {ROW}, or null for the next place.")
