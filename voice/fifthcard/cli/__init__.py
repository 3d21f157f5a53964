"""The command line. Commands import the audio libraries only once they need them."""

import io
import os
import sys
from typing import Annotated

import typer

from ..display.terminal import complain
from ..errors import BadInput, Failure, cause
from . import (
    cards,
    coach,
    machine,
    models,
    perform,
    repertoire,
    review,
    sheets,
    show,
    sight,
    voices,
)

app = typer.Typer(
    name="fifthcard",
    help="Hears four cards and speaks the fifth.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    *(show.listen, show.replay, review.review, show.demo, machine.soundcheck),
    *(cards.decode, cards.encode, sight.signal, sheets.crib),
    *(coach.practice, coach.stats, perform.perform, machine.settings),
):
    app.command()(command)
app.add_typer(perform.act, name="act")
app.add_typer(cards.conventions, name="conventions")
app.add_typer(repertoire.commands, name="stack")
app.add_typer(models.model, name="model")
app.add_typer(voices.voices, name="voices")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fifthcard {version('fifthcard')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show it.")] = False,
) -> None:
    pass


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Idle threads would only spin.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app()
    except Failure as failure:
        complain(str(failure))
        sys.exit(failure.status)
    except OSError as error:  # Such as a full disk, or a folder that cannot be read.
        complain(f"Cannot use {error.filename or 'a file or the output'}: {cause(error)}.")
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python tries the output again as it ends.
        sys.exit(BadInput.status)
