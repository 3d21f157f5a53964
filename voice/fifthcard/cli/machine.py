"""Getting this machine ready: the sound check and settings."""

from dataclasses import asdict
from typing import Annotated

import typer

from ..display.jsonlines import emit
from ..display.terminal import show
from ..session.stage import Stage
from ..setup import settings as stored
from . import options as o


def soundcheck(
    context: typer.Context,
    convention: o.Convention = None,
    cue: o.Cue = None,
    hold: o.Hold = None,
    input: o.Input = None,
    output: o.Output = None,
    earpiece: o.Earpiece = None,
    voice: o.Voice = None,
    rate: o.Rate = None,
    ring: o.Ring = None,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    wait: Annotated[
        float,
        typer.Option(metavar="SECONDS", min=1, max=600, help="How long the trial round may take."),
    ] = 20,
    save: o.Save = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Check the devices, the room, the model and the voice, then try a round."""
    from ..session.soundcheck import SoundCheck

    with Stage(o.chosen(context), json) as stage:
        check = SoundCheck(stage)
        status = check.run(wait)
        if status <= 1:
            leak = {"leak": stage.settings.leak} if stage.settings.earpiece else {}
            o.save_if_asked(context, ring=stage.settings.ring, **leak)
    raise typer.Exit(status)


def settings(json: o.Json = False) -> None:
    """Show your defaults, and the file that holds them."""
    import tomlkit

    values = asdict(stored.load())
    if json:
        emit({"file": str(stored.path()), **values})
    else:
        show(f"# {stored.path()}\n{tomlkit.dumps(values).strip()}")
