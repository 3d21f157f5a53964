"""Sheets to print: the crib and the worksheet."""

import secrets
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from fifthcard_engine.codes import name_of

from ..display import sheets
from ..display.terminal import show
from ..errors import BadInput
from ..files.signals import load_signals
from . import options as o


class Subject(StrEnum):
    CHENEY = "cheney"
    SECOND_SIGHT = "second-sight"


def crib(
    context: typer.Context,
    file: Annotated[
        Path | None,
        typer.Argument(
            help="[default: crib.html or worksheet-SEED.html; standard output if piped]"
        ),
    ] = None,
    convention: o.Convention = None,
    trick: Annotated[
        Subject | None,
        typer.Option(help="[default: cheney, or second-sight with --signals]"),
    ] = None,
    signals: o.Signals = None,
    deck: o.Deck = None,
    worksheet: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=500, help="Exercises and their key.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Repeats a worksheet.")] = None,
    language: o.LanguageCode = None,
) -> None:
    """Write a printable sheet for your convention or your signals, as a web page."""
    seed = secrets.randbelow(10_000) if seed is None else seed
    if trick is Subject.SECOND_SIGHT or signals:
        if trick is Subject.CHENEY or convention or deck or worksheet:
            raise BadInput("Second sight has only a pocket card. Leave out the five-card options.")
        settings = o.chosen(context)
        page = sheets.pocket_card(settings.pack, load_signals(settings.pack, settings.signals))
    else:
        page = _of_five_cards(context, deck, worksheet, seed)
    if file is None and not sys.stdout.isatty():
        print(page)
        return
    path = file or Path(f"worksheet-{seed}.html" if worksheet else "crib.html")
    if kept := sheets.save(page, path):
        show(f"The earlier {path} is kept as {kept}.")
    show(f"Wrote {path}. Open it in a browser and print it.")


def _of_five_cards(
    context: typer.Context, deck: int | None, worksheet: int | None, seed: int
) -> str:
    code = o.code(context)
    name = name_of(code) or Path(o.chosen(context).convention).stem
    method = code.on_numbers.get(deck or 0, code)
    if worksheet:
        return sheets.worksheet(o.language(context), method, name, worksheet, seed)
    return sheets.crib(o.language(context), method, name)
