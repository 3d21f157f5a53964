"""Second sight at the keyboard."""

from typing import Annotated

import typer

from ..display.jsonlines import emit
from ..display.terminal import echo, show
from ..files.signals import load_signals
from . import options as o


def signal(
    context: typer.Context,
    card: Annotated[list[str], typer.Argument(metavar="CARD", show_default=False)],
    signals: o.Signals = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Say what to ask for a card, in second sight."""
    chosen, settings = o.card(context, *card), o.chosen(context)
    question = load_signals(settings.pack, settings.signals).question(chosen)
    if json:
        emit({"card": str(chosen), "say": question})
    else:
        echo(settings.pack, [chosen])
        show(question)
