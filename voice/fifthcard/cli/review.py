"""Going over a show afterwards."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..display import sheets
from ..display.review.page import page
from ..display.review.text import emit_review, print_review
from ..display.terminal import show
from ..errors import BadInput
from ..session.review import read_evening, sounds_of
from ..session.stage import Stage
from . import options as o


def review(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="LOG", show_default=False)],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[PAGE]", help="[default: review.html; standard output if piped]"),
    ] = None,
    html: Annotated[bool, typer.Option("--html", help="Write it as a web page.")] = False,
    recording: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", help="The page's sound. [default: the one that the log names]"
        ),
    ] = None,
    convention: o.Convention = None,
    cue: o.Cue = None,
    hold: o.Hold = None,
    read_back: o.ReadBack = None,
    covert: o.Covert = None,
    remind_after: o.RemindAfter = None,
    forget_after: o.ForgetAfter = None,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Go over a show's log or a rehearsal, round by round: what was heard, and why it acted."""
    if file and file.suffix.lower() not in (".html", ".htm"):
        raise BadInput(f"Review one file at a time. If {file} is to be the page, end it in .html.")
    html = html or file is not None
    if html and json:
        raise BadInput("Choose either --html or --json.")
    if recording and not html:
        raise BadInput("--recording is for the page to play. Give --html too.")
    with Stage(o.chosen(context), json) as stage:
        evening, damage = read_evening(stage, name, o.given(context))
    if html:
        _write(page(evening, sounds_of(evening, recording or [])), file)
    elif json:
        emit_review(evening)
    else:
        print_review(evening)
    if damage:
        raise damage


def _write(text: str, file: Path | None) -> None:
    if file is None and not sys.stdout.isatty():
        print(text)
        return
    path = file or Path("review.html")
    if kept := sheets.save(text, path):
        show(f"The earlier {path} is kept as {kept}.")
    show(f"Wrote {path}. Open it in a browser.")
