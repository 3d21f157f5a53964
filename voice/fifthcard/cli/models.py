"""Installing and listing speech models."""

from pathlib import Path
from typing import Annotated

import typer

from fifthcard_grammars.language import ENGLISH, language

from ..display.jsonlines import emit
from ..display.terminal import show
from ..hearing import choice, fetching, library
from ..hearing.choice import Recognisers
from ..setup.settings import Settings
from . import options as o

model = typer.Typer(
    help="Install and list speech models.", no_args_is_help=True, rich_markup_mode=None
)


@model.command()
def install(
    source: Annotated[Path | None, typer.Argument(metavar="[ZIP|FOLDER]")] = None,
    recogniser: o.Recogniser = None,
    json: o.Json = False,
) -> None:
    """Download the default models that are missing or damaged, or install your own."""
    wanted = Settings().changed({"recogniser": recogniser or ""}).recogniser
    for folder in library.install(source) if source else fetching.repair(wanted):
        emit({"path": str(folder)}) if json else show(f"Installed {folder}")
    if not json:
        show(f"fifthcard can hear with {Recognisers.chosen(language(ENGLISH)).titles}.")


@model.command("list")
def list_models(
    context: typer.Context,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """List the models on this machine. A star marks those in use."""
    settings = o.chosen(context)
    used = choice.present(settings.pack, settings.model, settings.recogniser)
    found = list(dict.fromkeys((*used, *library.installed())))
    for each in found:
        if json:
            facts = {"recogniser": each.kind.name, "used": each in used, "problem": each.flaw}
            emit({"path": str(each.folder), **facts})
        else:
            star, problem = "*" if each in used else " ", f"  ({each.flaw})" if each.flaw else ""
            show(f"{star} {each.kind.title:10} {each.folder}", problem)
    if not (found or json):
        show("There is no model yet. `fifthcard model install` downloads them.")
