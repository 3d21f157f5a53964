"""What the pages may ask for."""

from collections.abc import Mapping, Sequence
from typing import Any

from fifthcard_engine import InvalidCard
from fifthcard_engine.cards import card_or_joker
from fifthcard_engine.codes import ROW, Code
from fifthcard_engine.inputs import Button, Give, Jump, Tap
from fifthcard_engine.tricks.needs import Need
from fifthcard_grammars.language import Language

from ..files.showlog import values_from
from ..show.inbox import Command, Control

BUTTONS = {name: Tap(Button(name)) for name in ("undo", "start_over", "reveal")}
CONTROLS = {
    name: Control[name.upper()] for name in ("pause", "resume", "toggle_pause", "go", "back")
}
PLAIN: dict[str, Command] = {**BUTTONS, **CONTROLS}


class BadCommand(ValueError):
    """The request makes no sense. The message says why."""


def message_for(
    language: Language, command: Any, conventions: Mapping[str, Code], needs: Sequence[Need]
) -> Command:
    try:
        return _meaning(language, command, conventions, needs)
    except InvalidCard as error:
        raise BadCommand(f"{error}.") from error


def _meaning(
    language: Language, command: Any, conventions: Mapping[str, Code], needs: Sequence[Need]
) -> Command:
    match command:
        case {"do": "card", "card": str(code)}:
            return Tap(Button.CARD, card_or_joker(code), _position(command))
        case {"do": "fix", "card": str(code), "position": int()}:
            return Tap(Button.FIX, card_or_joker(code), _position(command))
        case {"do": "give", "need": str(name), "values": list(values)}:
            return _given(Give(name, values_from(values)), needs)
        case {"do": "repeat"}:
            return str(language.hear["words"]["repeat"][0])
        case {"do": "wait"}:
            return Tap(Button.WAIT, position=_position(command))
        case {"do": "trick", "number": number} if type(number) is int and number >= 1:
            return Jump(number)
        case {"do": "convention", "name": str(name)} if name in conventions:
            return conventions[name]
        case {"do": str(name)} if name in PLAIN:
            return PLAIN[name]
    raise BadCommand(
        f'Send {{"do": card, fix, give, wait, repeat, {", ".join(PLAIN)}, trick or convention}}.'
    )


def _given(given: Give, needs: Sequence[Need]) -> Give:
    if any(need.name == given.need and need.is_met_by(given.values) for need in needs):
        return given
    listed = ", ".join(f"{need.name} [{', '.join(need.takes)}]" for need in needs)
    raise BadCommand(f"The trick in hand takes {listed or 'nothing'}.")


def _position(command: Any) -> int | None:
    position = command.get("position")
    if position is None or (type(position) is int and 1 <= position <= ROW):
        return position
    raise BadCommand(f"position must be from 1 to {ROW}, or null for the next place.")
