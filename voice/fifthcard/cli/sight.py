"""Second sight at the keyboard."""

from typing import Annotated

import typer

from ..display.jsonlines import emit
from ..display.terminal import show
from ..files.signals import load_signals
from . import options as o


def signal(
    context: typer.Context,
    card: Annotated[list[str], typer.Argument(metavar="CARD", show_default=False)],
    signals: o.Signals = None,
    json: o.Json = False,
) -> None:
    """Say what to ask for a card, in second sight."""
    chosen = o.card(*card)
    question = load_signals(o.chosen(context).signals).question(chosen)
    if json:
        emit({"card": str(chosen), "say": question})
    else:
        show(question)
