"""A stacked deck at the keyboard."""

from typing import Annotated

import typer

from fifthcard_engine import Card, Convention
from fifthcard_engine.stacks import SIZE, Sighting, Stack
from fifthcard_engine.tricks.stack.events import Cut
from fifthcard_grammars import explaining
from fifthcard_grammars.replies import Replies

from ..display.jsonlines import emit
from ..display.terminal import drawn, echo, show
from ..errors import BadInput
from . import options as o

CardWords = Annotated[list[str], typer.Argument(metavar="CARD", show_default=False)]
Bottom = Annotated[
    str | None, typer.Option(metavar="CARD", help="The bottom card. [default: uncut]")
]
commands = typer.Typer(
    help="Look cards up in a stacked deck.", no_args_is_help=True, rich_markup_mode=None
)


@commands.command(context_settings={"ignore_unknown_options": True})  # So that -1 is a number.
def at(
    context: typer.Context,
    number: int,
    stack: o.Stack = None,
    bottom: Bottom = None,
    step: o.Step = None,
    suits: o.Suits = None,
    explain: o.Explain = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Name the card at a number, counted from the top."""
    _report(context, "at", Sighting(*_deck(context), _place(number)))


@commands.command()
def find(
    context: typer.Context,
    card: CardWords,
    stack: o.Stack = None,
    bottom: Bottom = None,
    step: o.Step = None,
    suits: o.Suits = None,
    explain: o.Explain = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Say where a card lies."""
    order, lowest = _deck(context)
    _report(
        context, "find", Sighting(order, lowest, order.place_of(o.card(context, *card), lowest))
    )


@commands.command("next")
def following(
    context: typer.Context,
    card: CardWords,
    stack: o.Stack = None,
    bottom: Bottom = None,
    step: o.Step = None,
    suits: o.Suits = None,
    explain: o.Explain = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Name the card that follows another."""
    (order, lowest), named = _deck(context), _typed(context, card)
    found = Sighting(order, lowest, order.place_of(order.after(named), lowest))
    _report(context, "next", found, worked_as=Sighting(order, named, 1))


@commands.command(context_settings={"ignore_unknown_options": True})
def cut(
    context: typer.Context,
    card: CardWords,
    number: int,
    stack: o.Stack = None,
    bottom: Bottom = None,
    step: o.Step = None,
    suits: o.Suits = None,
    explain: o.Explain = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Name the card to cut to the bottom, so that CARD lies at NUMBER."""
    (order, lowest), wanted = _deck(context), _typed(context, card)
    new = order.bottom_for(wanted, _place(number))
    sighting = Sighting(order, new, number)
    steps = [explaining.told(o.language(context), "cut", sighting)] if explain else []
    if json:
        facts = {"card": str(wanted), "position": number, "bottom": str(new)}
        emit(facts | ({"explanation": steps} if steps else {}))
        return
    event = Cut(wanted, number, new, order.place_of(new, lowest) % SIZE)
    _, *lines = Replies(o.language(context), Convention(), earpiece=True).lines(event)
    show(drawn([new]), " ", *(f" {line.text}" for line in lines), *(f"\n{s}" for s in steps))


@commands.command("list")
def whole(
    context: typer.Context,
    stack: o.Stack = None,
    bottom: Bottom = None,
    step: o.Step = None,
    suits: o.Suits = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Print the order from the top, for setting up a deck."""
    order, lowest = _deck(context)
    for position in range(1, SIZE + 1):
        _report(context, "at", Sighting(order, lowest, position))


def _deck(context: typer.Context) -> tuple[Stack, Card]:
    """Return the stack and its bottom card."""
    stack, bottom = o.chosen(context).stacked(), context.params["bottom"]
    return stack, stack.bottom if bottom is None else o.card(context, bottom)


def _typed(context: typer.Context, words: list[str]) -> Card:
    card = o.card(context, *words)
    if not context.params["json"]:
        echo(o.language(context), [card])
    return card


def _place(number: int) -> int:
    if not 1 <= number <= SIZE:
        raise BadInput(f"A deck has no card number {number}. Give one from 1 to {SIZE}.")
    return number


def _report(
    context: typer.Context, kind: str, found: Sighting, worked_as: Sighting | None = None
) -> None:
    explain = context.params.get("explain")
    steps = [explaining.told(o.language(context), kind, worked_as or found)] if explain else []
    if context.params["json"]:
        emit(
            {"position": found.position, "card": str(found.card)}
            | ({"explanation": steps} if steps else {})
        )
    else:
        name = o.language(context).card(found.card)
        show(f"{found.position:2}  ", drawn([found.card]), f"  {name}", *(f"\n{s}" for s in steps))
